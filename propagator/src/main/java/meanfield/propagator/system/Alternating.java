package meanfield.propagator.system;

import java.util.OptionalDouble;
import meanfield.core.Checks;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;

/** H_t = c t^(−a) 11ᵀ and D_t = ±c t^(−a) diag(1, −1), with the sign changing whenever ∫c t^(−a) passes an integer. */
record Alternating(double decay) implements LinearSystem {
    private static final double RATE = 0.49;

    @Override
    public int size() {
        return 2;
    }

    @Override
    public int blockSize() {
        return 1;
    }

    @Override
    public BlockDiagonal d(double time) {
        double signed = turnAt(time) % 2 == 0 ? rate(time) : -rate(time);
        return BlockDiagonal.diagonal(signed, -signed);
    }

    @Override
    public Matrix h(double time) {
        double rate = rate(time);
        return Matrix.from(2, 2, (i, j) -> rate);
    }

    @Override
    public boolean isStored() {
        return true;
    }

    @Override
    public double nextBreak(double time) {
        return startOf(turnAt(time) + 1);
    }

    @Override
    public boolean isPiecewiseConstant() {
        return decay == 0;
    }

    @Override
    public OptionalDouble period() {
        return decay == 0 ? OptionalDouble.of(2 / RATE) : OptionalDouble.empty();
    }

    @Override
    public void requireDefinedOn(double start, double end) {
        if (decay > 0) {
            Checks.require(
                    start > 0,
                    "with decay above 0 the rates are infinite at time 0, so start must be positive, not " + start);
            Piece.between(this, start, end);
        }
    }

    private double rate(double time) {
        return RATE * StrictMath.pow(time, -decay);
    }

    private double startOf(long turn) {
        return StrictMath.pow(turn * (1 - decay) / RATE, 1 / (1 - decay));
    }

    private long turnAt(double time) {
        long turn = Math.round(RATE * StrictMath.pow(time, 1 - decay) / (1 - decay));
        return startOf(turn) <= time ? turn : turn - 1;
    }
}
