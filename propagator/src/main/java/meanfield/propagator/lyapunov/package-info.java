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
 * A search finds a gauge and {@code Cost} then prices it, so a poor search can make a bound loose but never wrong.
 *
 * <ul>
 *   <li>Where H is a matrix or a factor, a {@code Landscape} gives the {@code Rate} at each time, {@code BarrierSearch}
 *       descends on a {@code SmoothedCost}, and {@code RateQuadrature} integrates the rate.
 *   <li>Where H is only applied to vectors, {@code SlackSearch} finds the diagonal gauge and {@code MatrixFreeRate}
 *       prices it, both with a {@code Pencil}. The penalised cost needs only {@code LocalRates} and
 *       {@code KrylovSplits}, from which it makes landscapes.
 * </ul>
 */
@NullMarked
package meanfield.propagator.lyapunov;

import org.jspecify.annotations.NullMarked;
