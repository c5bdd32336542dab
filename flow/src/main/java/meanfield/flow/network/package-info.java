/**
 * A ReLU network as a velocity field, and its training. Give a {@link meanfield.flow.network.Trainer} the data, a path
 * and a {@code Training}; it returns an immutable {@code Network}.
 *
 * <p>All three products of backpropagation are one float32 kernel. A {@code Layer} keeps its biases as one more row of
 * weights, and a {@code Batch} holds the rows between layers.
 */
@NullMarked
package meanfield.flow.network;

import org.jspecify.annotations.NullMarked;
