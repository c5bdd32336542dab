/**
 * Linear maps. A {@link meanfield.core.linear.LinearOperator} need only be applied and transposed; its norm and top
 * singular vectors then come from {@link meanfield.core.linear.SubspaceSearch}. {@link meanfield.core.linear.Matrix}
 * and {@link meanfield.core.linear.BlockDiagonal} are stored ones, which {@code Decompositions} takes apart, and
 * {@link meanfield.core.linear.WideMatrix} holds products whose entries leave the range of a double.
 */
@NullMarked
package meanfield.core.linear;

import org.jspecify.annotations.NullMarked;
