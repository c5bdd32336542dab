package meanfield.particles;

import java.util.Arrays;
import java.util.Optional;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.Standardization;
import meanfield.core.linear.Matrix;

/** A table of inputs and labels. Expectations are means over its rows. */
public final class Samples implements Data {
    private final Matrix inputs;
    private final double[] labels;

    private final Optional<Matrix> directions;

    private Samples(Matrix inputs, double[] labels, Optional<Matrix> directions) {
        this.directions = directions;
        this.inputs = inputs;
        this.labels = labels;
    }

    /** Returns the samples with one input a row. */
    public static Samples of(Matrix inputs, double[] labels) {
        Checks.requireAtLeast("the number of samples", inputs.rows(), 1);
        Checks.requireAtLeast("the number of input columns", inputs.columns(), 1);
        Checks.requireSize("labels", labels.length, inputs.rows());
        Checks.requireFinite("an input", inputs.data());
        Checks.requireFinite("a label", labels);
        return new Samples(inputs, labels.clone(), Optional.empty());
    }

    /** Throws unless a table of this size fits in memory, with the copies that training makes. */
    static void requireRoom(int count, int dimension) {
        Checks.requireAtLeast("the number of samples", count, 1);
        Memory.require(4.0 * Double.BYTES * count * dimension, "a table of " + count + " samples");
    }

    Samples dependingOn(Matrix directions) {
        return new Samples(inputs, labels, Optional.of(directions));
    }

    /** Returns the table of these rows. */
    Samples rows(int[] rows) {
        return new Samples(
                Matrix.from(rows.length, dimension(), (i, k) -> inputs.get(rows[i], k)),
                Arrays.stream(rows).mapToDouble(row -> labels[row]).toArray(),
                directions);
    }

    /**
     * Returns the samples with each column, and the labels, moved to mean 0 and scaled to population variance 1. A
     * column that is constant up to rounding becomes 0.
     */
    public Samples standardized() {
        Matrix columns = inputs.transpose();
        double[][] standard = new double[dimension()][];
        Arrays.setAll(standard, k -> Standardization.of(columns.row(k)).values());
        return new Samples(
                Matrix.of(standard).transpose(), Standardization.of(labels).values(), Optional.empty());
    }

    @Override
    public int dimension() {
        return inputs.columns();
    }

    @Override
    public Optional<Matrix> directions() {
        return directions;
    }

    public Matrix inputs() {
        return inputs;
    }

    public double[] labels() {
        return labels.clone();
    }
}
