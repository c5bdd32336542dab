/** JMH benchmarks. {@code benchmarks/run} builds and runs them. */
@NullMarked
package meanfield.benchmarks;

import org.jspecify.annotations.NullMarked;
