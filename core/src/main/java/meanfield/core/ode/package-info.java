/**
 * Adaptive time stepping for y′ = f(t, y). A {@link meanfield.core.ode.Field} is the equation, a
 * {@link meanfield.core.ode.Method} is a way to step, an {@link meanfield.core.ode.Accuracy} says which steps
 * to accept, and a {@link meanfield.core.ode.Stepper} advances one solution. Callers own the loop:
 *
 * <pre>{@code
 * Stepper stepper = new Stepper(Method.DORMAND_PRINCE, field, 0, start, accuracy);
 * stepper.sample(times, (index, state) -> loss[index] = lossOf(state));
 * }</pre>
 *
 * A {@link meanfield.core.ode.Trajectory} keeps the steps for later, at a cost in memory.
 *
 * <p>Inside, the stepper chooses where steps end, and a {@code Scheme} does their arithmetic: {@code RungeKutta} from a
 * {@code Tableau}, or {@code Adams} from the polynomials of {@code Newton}. Each keeps its own kind of {@code Steps}.
 * {@code CorrectedSlope} decides when an Adams step can do without its second evaluation of the field.
 */
@NullMarked
package meanfield.core.ode;

import org.jspecify.annotations.NullMarked;
