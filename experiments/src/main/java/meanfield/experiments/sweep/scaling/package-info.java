/**
 * What the runs of a sweep say together: means over seeds, and exponents p in y ≈ c x^p. Start from {@link
 * meanfield.experiments.sweep.scaling.Statistics}.
 *
 * <p>Runs with one seed are not independent: the network of width 64 starts from the first 64 neurons of the one of width
 * 256. Their variances differ too, so the usual errors of a regression would be wrong. The unit that is independent is
 * the seed with all its runs, and {@code Jackknife} leaves out one at a time.
 */
@NullMarked
package meanfield.experiments.sweep.scaling;

import org.jspecify.annotations.NullMarked;
