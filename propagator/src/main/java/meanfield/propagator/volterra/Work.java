package meanfield.propagator.volterra;

import meanfield.propagator.system.LinearSystem;

/** Estimates of the operations that a whole condition takes. A vector instruction counts as one operation. */
final class Work {
    /** So many multiply-adds of a large product count as one operation. */
    private static final double PER_OPERATION = 16;

    /** The most for one bound of a system that was typed in, whose user has asked for that bound. */
    private static final double MOST_STORED = 1.5e10;

    /** A network gets every bound by default, so it waits less long for each. */
    private static final double MOST = 5e9;

    /** Where H has a factor, the work grows only as the number of unknowns does, and so does its limit. */
    private static final double MOST_PER_UNKNOWN = 5e5;

    private Work() {}

    /** Returns the most that the sampling of a system may take, and the most for each bound. */
    static double limit(LinearSystem system) {
        double fixed = system.isStored() || system.isPiecewiseConstant() ? MOST_STORED : MOST;
        return Math.max(fixed, MOST_PER_UNKNOWN * system.size());
    }

    /** Returns the work for ‖LᵀR‖, where L and R have so many rows that are not 0. */
    static double ofPair(double rows, double left, double right) {
        return rows == 0 || left == 0 ? 0 : rows * left * (right + 2) / PER_OPERATION + ofNorm(Math.min(left, right));
    }

    /** Returns the work to multiply blocks with so many rows in all, and to take their largest norm. */
    static double ofBlockNorm(double rows, double blockSize) {
        return rows * blockSize * (2 + blockSize / 4) + (rows == 0 ? 0 : 4 * ofNorm(blockSize));
    }

    /** Returns the work at one node for the sweeps of one section of {@link Cuts}. */
    static double ofSweeps(double size, double blockSize, double rank) {
        return 4 * ofBlockNorm(size, blockSize)
                + size * rank * (16 + Math.min(40, blockSize + rank))
                + 2 * ofNorm(rank);
    }

    private static double ofNorm(double side) {
        return side <= 2 ? 40 : 200 + 6 * side * side * (2 + side / PER_OPERATION);
    }
}
