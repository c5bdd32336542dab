/**
 * Experiments of {@code kind = "flow"}.
 *
 * <p>{@link meanfield.experiments.flow.FlowKind} reads the target and the schedule, and then one {@code Task} for each
 * optional table. The {@code FlowJob} gets a {@link meanfield.experiments.flow.Model}, by training or from a file, and
 * runs the tasks in turn.
 */
@NullMarked
package meanfield.experiments.flow;

import org.jspecify.annotations.NullMarked;
