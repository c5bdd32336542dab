/**
 * The assumptions under which a network of polynomial width stays near its limit (Glasgow and Bruna, 2026, Section 1.2),
 * measured on a run. Each takes a {@link meanfield.particles.Coupling} and gives series over its output times.
 *
 * <ul>
 *   <li>{@link meanfield.particles.assumptions.Stability}: how much J, the propagator of D alone, can amplify.
 *   <li>{@link meanfield.particles.assumptions.Convexity}: whether D contracts the neurons that are near their end.
 *   <li>{@link meanfield.particles.assumptions.Incoherence}: how much J amplifies what H puts in.
 *   <li>{@link meanfield.particles.assumptions.InteractionSpectrum}: how large H is, and over how many neurons.
 * </ul>
 *
 * <pre>{@code
 * Coupling run = Simulation.of(model).width(64).time(TimeGrid.until(8, 16)).run();
 * double[] logJMax = Stability.logJMax(run, Progress.NONE);
 * double[] constant = Convexity.of(run, 0.1, Progress.NONE).constant();
 * }</pre>
 */
@NullMarked
package meanfield.particles.assumptions;

import org.jspecify.annotations.NullMarked;
