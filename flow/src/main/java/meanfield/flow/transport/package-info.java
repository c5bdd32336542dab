/**
 * The exact Wasserstein-1 distance between two sets of points: {@link meanfield.flow.transport.Wasserstein#distance}.
 *
 * <p>On a line it is a sum over the sorted points. Otherwise it is a transport problem with whole masses, of whose n · m
 * arcs an optimal plan uses fewer than n + m. {@code Transport} therefore gives the {@code NetworkSimplex} only promising
 * arcs, and {@code Pricing} checks all the others against its potentials.
 */
@NullMarked
package meanfield.flow.transport;

import org.jspecify.annotations.NullMarked;
