package meanfield.core.linear;

/** A singular value with its unit vectors: the operator takes {@code right()} to {@code value()} times {@code left()}. */
public final class Singular {
    private final double logValue;
    private final double[] left;
    private final double[] right;

    public Singular(double logValue, double[] left, double[] right) {
        this.logValue = logValue;
        this.left = left;
        this.right = right;
    }

    public double logValue() {
        return logValue;
    }

    public double value() {
        return Math.exp(logValue);
    }

    public double[] left() {
        return left.clone();
    }

    public double[] right() {
        return right.clone();
    }

    /** Returns the same for the transposed operator. */
    public Singular transpose() {
        return new Singular(logValue, right, left);
    }

    /** Returns the same for the operator multiplied by e^logFactor. */
    public Singular scaledByExp(double logFactor) {
        return new Singular(logValue + logFactor, left, right);
    }
}
