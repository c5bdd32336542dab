/**
 * Many experiments from one file.
 *
 * <pre>{@code
 * SweepResult result = Sweep.read(Path.of("widths.toml")).runInto(Path.of("results/widths"), false, Progress.NONE);
 * result.statistics().scalings().forEach(System.out::println);
 * }</pre>
 *
 * <p>{@code grid} turns {@code [sweep]} into experiments, {@code run} computes them, and {@code scaling} averages over
 * seeds and fits exponents. A run is known by a digest of its settings, its tables and the version of the program, which
 * ends the name of its folder. So a saved result is found by exactly the runs that would give it, and none replaces
 * another.
 */
@NullMarked
package meanfield.experiments.sweep;

import org.jspecify.annotations.NullMarked;
