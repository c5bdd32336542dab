/**
 * Lets a long computation go on after its process was killed, and end on the same bits.
 *
 * <p>A computation is deterministic, so a second run takes the same way through the code. Each long loop runs through a
 * {@link meanfield.core.checkpoint.Checkpoint} and names its {@link meanfield.core.checkpoint.State}, the values that
 * one round hands to the next. The second run skips the loops that had ended, and enters the others at the round that
 * was saved.
 *
 * <pre>{@code
 * double[] sums = new double[count];
 * checkpoint.repeat("sums", count, archive -> archive.fill(sums), (k, round) -> sums[k] = costly(k));
 * }</pre>
 *
 * <p>A checkpoint reaches the numerics inside a {@link meanfield.core.Progress}. It comes from a
 * {@link meanfield.core.checkpoint.CheckpointFolder}, which copies and writes nothing until its
 * {@link meanfield.core.checkpoint.Schedule} says so.
 */
@NullMarked
package meanfield.core.checkpoint;

import org.jspecify.annotations.NullMarked;
