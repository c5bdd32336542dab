package meanfield.core.linear;

import java.util.List;
import java.util.Locale;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Vectors;

/** The operator e^logScale · normalised. Its norm and singular vectors are right whatever the scale. */
public record Scaled(LinearOperator normalised, double logScale) implements LinearOperator {
    /** The logarithm of the ratio to the top singular value at which another still has a few digits. */
    private static final double RESOLVED = 27;

    /** Returns e^logScale, or throws if that is no double. */
    public static double factor(double logScale) {
        requireInRange(logScale);
        return StrictMath.exp(logScale);
    }

    static void requireInRange(double logScale) {
        if (Math.abs(logScale) > 700) {
            throw new NumericalException(String.format(
                    Locale.ROOT,
                    "the result is about e^%.0f, beyond the range of a double; use logNorm() or topSingular()",
                    logScale));
        }
    }

    @Override
    public int rows() {
        return normalised.rows();
    }

    @Override
    public int columns() {
        return normalised.columns();
    }

    @Override
    public void apply(double[] vectors, double[] images, int count) {
        normalised.apply(vectors, images, count);
        Vectors.scale(factor(logScale), images, 0, count * rows());
    }

    @Override
    public Scaled transpose() {
        return new Scaled(normalised.transpose(), logScale);
    }

    @Override
    public double logNorm() {
        return logScale + normalised.logNorm();
    }

    /** Throws if a value is so far below the top one that only rounding is left of it. */
    @Override
    public List<Singular> topSingular(int count) {
        List<Singular> values = normalised.topSingular(count);
        if (values.get(count - 1).logValue() < values.get(0).logValue() - RESOLVED) {
            throw new NumericalException(
                    "singular value " + count + " is lost in the rounding of the first; ask for fewer");
        }
        return values.stream().map(top -> top.scaledByExp(logScale)).toList();
    }

    @Override
    public Matrix toMatrix() {
        return normalised.toMatrix().times(factor(logScale));
    }
}
