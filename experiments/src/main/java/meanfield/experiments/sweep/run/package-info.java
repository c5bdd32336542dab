/**
 * Where the runs of a sweep are computed. A {@link meanfield.experiments.sweep.run.Runner} takes a batch of tasks and
 * leaves the result of each in its folder. Every runner hands the tasks to {@link
 * meanfield.experiments.sweep.run.Worker}s, one in each process, so the numbers do not depend on the runner.
 */
@NullMarked
package meanfield.experiments.sweep.run;

import org.jspecify.annotations.NullMarked;
