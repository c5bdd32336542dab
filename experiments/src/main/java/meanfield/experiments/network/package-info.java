/**
 * {@code kind = "network"}: a two-layer network trained beside its mean-field limit.
 *
 * <p>{@link meanfield.experiments.network.NetworkKind} reads {@code [network]} and {@code [mean_field]}, and leaves
 * {@code [data]} to {@code DataSettings}. The teacher, the samples and the tables of neurons each imply a dimension, and
 * {@code Dimension} holds them to one. The job runs the simulation and then analyses its linearisation.
 */
@NullMarked
package meanfield.experiments.network;

import org.jspecify.annotations.NullMarked;
