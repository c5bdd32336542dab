/**
 * From an experiment file to its results.
 *
 * <pre>{@code
 * Experiment experiment = Experiment.read(Path.of("relay.toml"));
 * Result result = experiment.runInto(Path.of("results/relay"), false, Progress.NONE);
 * double[] logPsi = result.series().get("log_psi");
 * }</pre>
 *
 * <p>Reading checks the whole file and its tables, so wrong input shows before anything is computed or written. The
 * file's {@code kind} picks a {@link meanfield.experiments.kind.Kind}, which turns its settings into a job. Each kind has
 * a package of its own, and is listed once, in {@link meanfield.experiments.Experiment}.
 */
@NullMarked
package meanfield.experiments;

import org.jspecify.annotations.NullMarked;
