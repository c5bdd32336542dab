package meanfield.core.linear;

import java.util.function.UnaryOperator;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;

/**
 * Operators on one space that are cheaper to apply together than apart, such as a propagator to several times: one
 * solve of the equation gives the image under each.
 */
public interface OperatorFamily extends State {
    /** Returns the length of the vectors that the members act on. */
    int size();

    int members();

    /** Returns the image of each vector under each member, indexed by member and then by vector. */
    double[][][] apply(double[][] vectors);

    /** Returns, for each k, the transpose of {@code members[k]} applied to {@code vectors[k]}. */
    double[][] applyTransposes(int[] members, double[][] vectors);

    /**
     * Returns a direction that corrects a vector with this residual: a positive definite approximation of
     * (s − AᵀA)⁻¹ applied to it, for s near the top. It changes only the speed of a search.
     */
    default double[] correction(int member, double[] residual) {
        return residual;
    }

    /** Gives the checkpoint for the products that follow, which matters where a single one is long. */
    default void enter(Checkpoint round) {}

    /** Transfers whatever the products change in the family. */
    @Override
    default void transfer(Archive archive) {}

    /** Returns the family with this one member. */
    static OperatorFamily of(LinearOperator operator) {
        return of(operator, residual -> residual);
    }

    /** Returns the family with this one member and this correction. */
    static OperatorFamily of(LinearOperator operator, UnaryOperator<double[]> correction) {
        return new OperatorFamily() {
            @Override
            public double[] correction(int member, double[] residual) {
                return correction.apply(residual);
            }

            @Override
            public int size() {
                return operator.columns();
            }

            @Override
            public int members() {
                return 1;
            }

            @Override
            public double[][][] apply(double[][] vectors) {
                return new double[][][] {operator.applyToEach(vectors)};
            }

            @Override
            public double[][] applyTransposes(int[] members, double[][] vectors) {
                return operator.transpose().applyToEach(vectors);
            }
        };
    }
}
