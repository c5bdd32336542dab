package meanfield.core.kernel;

import org.jspecify.annotations.Nullable;

/**
 * The pairs between one group of sources, its rows, and one group of targets, its columns. A buffer holds one number
 * for each pair, row by row, {@link #stride()} apart. Columns of padding hold whatever a zero target gives, and no sum
 * reads them.
 */
public final class Tile {
    /** A multiple of the sides of every register block, and small enough that a few buffers stay in cache. */
    public static final int SIZE = 80;

    private static final Kernels KERNELS = Kernels.get();

    /** Points that meet so many groups are worth preparing. */
    private static final int MANY_GROUPS = 3;

    /** Past this dimension, a few points read as columns no longer stay in the fastest cache. */
    private static final int DEEP = 128;

    private final double[][] buffers = new double[8][SIZE * SIZE];
    private final double[][] scratch = new double[2][SIZE * SIZE];
    private int sourceGroup;
    private int targetGroup;
    private int rows;
    private int columns;
    private boolean manySources;
    private boolean manyTargets;

    /** Takes the sums over sources, while another thread may be adding to the targets' own. */
    private @Nullable PartSums held;

    Tile() {}

    void moveTo(Points sources, int sourceGroup, Points targets, int targetGroup, @Nullable PartSums held) {
        this.held = held;
        this.sourceGroup = sourceGroup;
        this.targetGroup = targetGroup;
        rows = sources.groupSize(sourceGroup);
        columns = targets.groupSize(targetGroup);
        manySources = sources.groups() >= MANY_GROUPS;
        manyTargets = targets.groups() >= MANY_GROUPS;
    }

    public int firstSource() {
        return sourceGroup * SIZE;
    }

    public int firstTarget() {
        return targetGroup * SIZE;
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    public int stride() {
        return Points.tileWidth(columns);
    }

    /** Returns how much of a buffer this tile uses. */
    public int length() {
        return rows * stride();
    }

    /** Returns one of the eight buffers that belong to the loop's body. */
    public double[] buffer(int number) {
        return buffers[number];
    }

    /** Returns one of two buffers for a function that the body calls. They hold nothing between calls. */
    public double[] scratch(int number) {
        return scratch[number];
    }

    /** Sets out(j, i) to the inner product of source j and target i. */
    public void innerProducts(Points sources, Points targets, double[] out) {
        Panel left = sources.dimension() > DEEP
                ? sources.rows(sourceGroup)
                : sources.columns(sourceGroup).transpose();
        Panel right = manySources ? targets.preparedColumns(targetGroup) : targets.columns(targetGroup);
        KERNELS.multiply(rows, stride(), sources.dimension(), left, right, panel(out), false);
    }

    /** Adds Σ_j weights(j, i) values_j to sums_i, for each target i. */
    public void sumOverSources(double[] weights, Points values, Points sums) {
        Panel out = held == null ? sums.rows(targetGroup) : held.rows(sums);
        if (values.dimension() == 1) {
            Panel row = values.rows(sourceGroup).transpose();
            KERNELS.multiply(1, columns, rows, row, panel(weights), out, true);
        } else {
            Panel left = panel(weights).transpose();
            Panel right = manyTargets ? values.preparedRows(sourceGroup) : values.rows(sourceGroup);
            KERNELS.multiply(columns, values.stride(), rows, left, right, out, true);
        }
    }

    /** Adds Σ_i weights(j, i) values_i to sums_j, for each source j. */
    public void sumOverTargets(double[] weights, Points values, Points sums) {
        Panel right = manySources ? values.preparedRows(targetGroup) : values.rows(targetGroup);
        KERNELS.multiply(rows, values.stride(), columns, panel(weights), right, sums.rows(sourceGroup), true);
    }

    private Panel panel(double[] buffer) {
        return Panel.of(buffer, 0, stride());
    }
}
