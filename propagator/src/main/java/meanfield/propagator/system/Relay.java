package meanfield.propagator.system;

import java.util.Arrays;
import java.util.Optional;
import meanfield.core.Checks;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SymmetricOperator;

/** Coordinates that grow in turn, and shrink in the next turn if they {@code fall}, under H = strength · 11ᵀ/size. */
record Relay(int size, double strength, double turnLength, long turns, boolean fall) implements LinearSystem {
    private static final int LARGEST_STORED = 160;
    private static final int LARGEST_SIZE = 100_000;

    /** Past this strength rounding matters, and only the dense solver guards against it. */
    private static final double STIFF = 1e5;

    Relay {
        Checks.require(
                strength >= 0 && Double.isFinite(strength), "strength must be finite and at least 0, not " + strength);
        Checks.require(size <= LARGEST_SIZE, "dimension must be at most " + LARGEST_SIZE + ", not " + size);
    }

    @Override
    public int blockSize() {
        return 1;
    }

    @Override
    public BlockDiagonal d(double time) {
        double[] rates = new double[size];
        long turn = turnAt(time);
        if (turn >= 0 && turn < turns) {
            rates[(int) (turn % size)] = 1;
            if (fall && turn > 0) {
                rates[(int) turn - 1] = -1;
            }
        }
        return BlockDiagonal.wrap(size, 1, rates);
    }

    @Override
    public LinearOperator h(double time) {
        SymmetricOperator mean = SymmetricOperator.of(size, (vectors, images, count) -> {
            for (int from = 0; from < count * size; from += size) {
                double sum = 0;
                for (int i = from; i < from + size; i++) {
                    sum += vectors[i];
                }
                Arrays.fill(images, from, from + size, strength / size * sum);
            }
        });
        double entry = Math.sqrt(strength / size);
        return Interaction.of(mean, () -> Optional.of(Matrix.from(size, 1, (i, j) -> entry)));
    }

    @Override
    public boolean isStored() {
        return size <= LARGEST_STORED || strength > STIFF;
    }

    @Override
    public double nextBreak(double time) {
        long turn = turnAt(time);
        return turn >= turns ? Double.POSITIVE_INFINITY : (turn + 1) * turnLength;
    }

    @Override
    public boolean isPiecewiseConstant() {
        return true;
    }

    /** Returns the k with k · turnLength ≤ time < (k + 1) · turnLength as those products are rounded, or −1. */
    private long turnAt(double time) {
        long turn = (long) Math.max(0, Math.min((double) turns, Math.rint(time / turnLength)));
        return turn * turnLength <= time ? turn : turn - 1;
    }
}
