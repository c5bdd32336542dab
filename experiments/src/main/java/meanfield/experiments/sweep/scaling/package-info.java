/**
 * What the runs of a sweep say together: means over seeds, and whether they follow a power or an exponential. Start from {@link
 * meanfield.experiments.sweep.scaling.Statistics}.
 *
 * <p>Runs with one seed are not independent: the network of width 64 starts from the first 64 neurons of the one of width
 * 256. Their variances differ too, so the usual errors of a regression would be wrong. The unit that is independent is
 * the seed with all its runs, and {@code Jackknife} leaves out one at a time. {@code StatedErrors} adds the errors that
 * the runs state of themselves, as far as the scatter over seeds does not hold them.
 */
@NullMarked
package meanfield.experiments.sweep.scaling;

import org.jspecify.annotations.NullMarked;
