/**
 * Bounds on ‖Ψ‖ from metrics M_t in which no solution grows. Numbers of propositions and equations are those of Glasgow
 * and Bruna, Quantitative Propagation of Chaos in Mean-Field NNs (May 2026).
 *
 * <p>{@link meanfield.propagator.lyapunov.Metrics} builds the optimal metric of Proposition 6 and checks any other. A
 * {@link meanfield.propagator.lyapunov.Relaxation} restricts the metric to e^(−2R) for a diagonal
 * {@link meanfield.propagator.lyapunov.Gauge} R, and finds the best one:
 *
 * <pre>{@code
 * Gauged best = Relaxation.DIAGONAL.optimise(system, 0, end);
 * double byHand = Relaxation.DIAGONAL.cost(system, Gauge.following(system, 0, end, 1), end);
 * }</pre>
 *
 * A {@code Landscape} gives the {@code Rate} that a gauge pays at each time. {@code GaugeSearch} descends on a
 * {@code SmoothedCost}, and {@code Cost} then prices its gauge without smoothing, so a poor search can make a bound
 * loose but never wrong.
 */
@NullMarked
package meanfield.propagator.lyapunov;

import org.jspecify.annotations.NullMarked;
