/**
 * JMH benchmarks. {@code benchmarks/run} builds and runs them.
 *
 * <p>A {@link meanfield.benchmarks.ColdJob} is a whole job in a new JVM, at sizes 1 and 10, so the ratio of its two rows
 * shows how time and memory grow. To time a new feature, add a line to {@link meanfield.benchmarks.Feature}. The other
 * benchmarks repeat one short operation in a warm JVM.
 */
@NullMarked
package meanfield.benchmarks;

import org.jspecify.annotations.NullMarked;
