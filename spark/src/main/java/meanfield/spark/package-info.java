/**
 * A sweep's runs as tasks of Apache Spark.
 *
 * <pre>{@code
 * SweepResult result = Sweep.read(file).on(new SparkRunner(context)).runInto(folder, false, Progress.NONE);
 * }</pre>
 *
 * <p>The driver checks the sweep and keeps its folder. It broadcasts the input files and makes a task of each missing run.
 * An executor computes it as one machine would and replies with the run's files, which the driver saves at once. So no disk
 * is shared, and no finished work is left on an executor. {@link meanfield.spark.SparkMain} is the command line on top.
 */
@NullMarked
package meanfield.spark;

import org.jspecify.annotations.NullMarked;
