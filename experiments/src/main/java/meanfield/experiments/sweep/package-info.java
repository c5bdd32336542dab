/**
 * Many experiments from one file.
 *
 * <pre>{@code
 * SweepResult result = Sweep.read(Path.of("widths.toml")).runInto(Path.of("results/widths"), false, Progress.NONE);
 * result.statistics().scalings().forEach(System.out::println);
 * }</pre>
 *
 * <p>{@code grid} turns {@code [sweep]} into experiments, {@code run} computes them, and {@code scaling} averages over
 * seeds and fits exponents. A run is known by a digest of its settings and its tables, which ends the name of its
 * folder. So no run replaces another. A saved result is reused only by the build of the program that computed it.
 */
@NullMarked
package meanfield.experiments.sweep;

import org.jspecify.annotations.NullMarked;
