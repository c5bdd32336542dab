package meanfield.core.linear;

import java.util.List;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.kernel.Vectors;

/** A linear map that need not be stored. Norms are operator 2-norms. */
public interface LinearOperator {
    int rows();

    int columns();

    /** Overwrites {@code images} with the images of {@code count} vectors that stand one after another. */
    void apply(double[] vectors, double[] images, int count);

    LinearOperator transpose();

    /** Returns the image of one vector. */
    default double[] apply(double[] vector) {
        return applyToEach(vector)[0];
    }

    /** Returns the images of several vectors, which costs less than one at a time. */
    default double[][] applyToEach(double[]... vectors) {
        for (double[] vector : vectors) {
            Checks.requireSize("the vector", vector.length, columns());
        }
        double[] images = new double[vectors.length * rows()];
        apply(Vectors.join(vectors), images, vectors.length);
        return Vectors.split(images, vectors.length);
    }

    /** Returns the norm, which is infinite or 0 where it leaves the range of a double; {@link #logNorm} never does. */
    default double norm() {
        return Math.exp(logNorm());
    }

    /** Returns the natural logarithm of the norm. */
    default double logNorm() {
        return topSingular(1).get(0).logValue();
    }

    /** Returns the largest singular values with their vectors, the largest first. */
    default List<Singular> topSingular(int count) {
        return SubspaceSearch.topSingular(this, count, 1e-8);
    }

    /** Returns the operator as a stored matrix, or throws {@link meanfield.core.TooLargeException}. */
    default Matrix toMatrix() {
        Memory.require(3.0 * Double.BYTES * rows() * columns(), "a matrix of " + rows() + " × " + columns());
        double[] images = Memory.doubles((double) rows() * columns(), "the matrix");
        apply(Matrix.identity(columns()).data(), images, columns());
        return Matrix.from(rows(), columns(), (i, j) -> images[j * rows() + i]);
    }
}
