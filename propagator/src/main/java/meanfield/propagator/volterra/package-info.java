/**
 * Volterra equations X_t = a_t − ∫ C(t, s) X_s ds, and the bounds on ‖Ψ‖ that come from them. Numbers of propositions
 * and equations are those of Glasgow and Bruna, Quantitative Propagation of Chaos in Mean-Field NNs (May 2026).
 *
 * <p>{@link meanfield.propagator.volterra.VolterraEquation} solves one with any matrix kernel, and
 * {@link meanfield.propagator.volterra.Propositions} bounds its solution:
 *
 * <pre>{@code
 * VolterraEquation equation = VolterraEquation.of((t, s) -> Matrix.diagonal(t - s), t -> Matrix.diagonal(1));
 * Matrix cosine = equation.solve(0, 10, 1e-10).at(10);
 * }</pre>
 *
 * For a linear system, any {@link meanfield.propagator.volterra.Factorisation} H = N G makes X = GΔ solve such an
 * equation, with C(t, s) = G_t J_{t,s} N_s. {@link meanfield.propagator.volterra.Corollaries} samples the system
 * ({@code Sampling}), restarts where G jumps ({@code Stretch}), tabulates how each time acts on each later one
 * ({@code Influence}), and takes the best product of bounds over parts of the interval ({@code Cuts}).
 *
 * <p>Where that costs too much ({@code Work}), {@code LowerConditions} bounds each condition from below by carrying a few
 * vectors ({@code Probe}), which is enough to show that it fails.
 */
@NullMarked
package meanfield.propagator.volterra;

import org.jspecify.annotations.NullMarked;
