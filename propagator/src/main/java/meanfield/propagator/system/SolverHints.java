package meanfield.propagator.system;

import java.util.function.Predicate;
import java.util.function.Supplier;

/** What a system can tell solvers and bounds beyond D and H. Start from {@link #of} and change what differs. */
public final class SolverHints {
    private final int gaugeBlockSize;
    private final int leastParts;
    private final Predicate<Piece> constantOn;
    private final Supplier<LinearSystem> compressed;

    private SolverHints(
            int gaugeBlockSize, int leastParts, Predicate<Piece> constantOn, Supplier<LinearSystem> compressed) {
        this.gaugeBlockSize = gaugeBlockSize;
        this.leastParts = leastParts;
        this.constantOn = constantOn;
        this.compressed = compressed;
    }

    /** Returns the hints of a system that says nothing more. */
    public static SolverHints of(LinearSystem system) {
        return new SolverHints(
                system.isStored() ? 1 : system.blockSize(), 1, piece -> system.isPiecewiseConstant(), () -> system);
    }

    /** Returns how many consecutive unknowns share one number of a diagonal gauge: one, or all those of a neuron. */
    public int gaugeBlockSize() {
        return gaugeBlockSize;
    }

    /**
     * Returns into how many parts a solver must at least cut the interval that it is given. Adaptive steps find what
     * they sample, so a system that may be quiet and then change without a break asks for many.
     */
    public int leastParts() {
        return leastParts;
    }

    /** Returns whether D and H are constant on one piece. */
    public boolean isConstantOn(Piece piece) {
        return constantOn.test(piece);
    }

    /**
     * Returns a system that may be smaller and whose J and Ψ have the same norms, as when this one holds many copies of
     * one part. Norms and bounds are taken of it.
     */
    public LinearSystem compressed() {
        return compressed.get();
    }

    public SolverHints withGaugeBlockSize(int size) {
        return new SolverHints(size, leastParts, constantOn, compressed);
    }

    public SolverHints withLeastParts(int parts) {
        return new SolverHints(gaugeBlockSize, parts, constantOn, compressed);
    }

    public SolverHints withConstantOn(Predicate<Piece> pieces) {
        return new SolverHints(gaugeBlockSize, leastParts, pieces, compressed);
    }

    public SolverHints withCompressed(Supplier<LinearSystem> smaller) {
        return new SolverHints(gaugeBlockSize, leastParts, constantOn, smaller);
    }
}
