/**
 * A model beside the theorems. {@link meanfield.flow.evaluation.Fidelity} measures the left side of Theorem 2.1, the W1
 * distance to the target, and {@link meanfield.flow.evaluation.ErrorBound} each term of its right side. {@code
 * ConvergenceRate} gives the slopes in n against which Theorem 4.3 sets a measurement.
 */
@NullMarked
package meanfield.flow.evaluation;

import org.jspecify.annotations.NullMarked;
