package meanfield.flow.law;

import java.util.Arrays;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Vectors;

/** Weighted means and covariances of rows, and the small vector operations that the targets share. */
final class Moments {
    /** Adding and subtracting this turns a weight that would be subnormal, and slow, into 0. */
    private static final double ROUNDER = 1e-250;

    private Moments() {}

    /** Turns logarithms of weights, known up to a constant, into weights that sum to 1. */
    static void normalise(double[] logWeights) {
        normalise(logWeights, logWeights[indexOfLargest(logWeights)]);
    }

    /** Does the same, given the largest of them. */
    static void normalise(double[] logWeights, double top) {
        for (int i = 0; i < logWeights.length; i++) {
            logWeights[i] -= top;
        }
        Kernels.get().exp(logWeights, logWeights.length);
        for (int i = 0; i < logWeights.length; i++) {
            logWeights[i] = logWeights[i] + ROUNDER - ROUNDER;
        }
        Vectors.scale(1 / sum(logWeights), logWeights);
    }

    /** Four running sums, since one would wait for each addition in turn. */
    private static double sum(double[] values) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = 0;
        for (; i < values.length - 3; i += 4) {
            sum0 += values[i];
            sum1 += values[i + 1];
            sum2 += values[i + 2];
            sum3 += values[i + 3];
        }
        for (; i < values.length; i++) {
            sum0 += values[i];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    static int indexOfLargest(double[] values) {
        int best = 0;
        double largest = values[0];
        for (int i = 1; i < values.length; i++) {
            if (values[i] > largest) {
                largest = values[i];
                best = i;
            }
        }
        return best;
    }

    /** Returns the index in whose share of [0, 1) the uniform number falls. */
    static int pick(double[] weights, double uniform) {
        double left = uniform;
        for (int i = 0; i < weights.length; i++) {
            left -= weights[i];
            if (left < 0) {
                return i;
            }
        }
        return indexOfLargest(weights);
    }

    static double[] mean(double[] weights, double[][] rows) {
        double[] mean = new double[rows[0].length];
        for (int i = 0; i < rows.length; i++) {
            Vectors.addScaled(weights[i], rows[i], mean);
        }
        return mean;
    }

    /** Returns the covariance of the rows about their given mean. */
    static double[][] scatter(double[] weights, double[][] rows, double[] mean) {
        double[][] scatter = zeros(mean.length);
        for (int k = 0; k < rows.length; k++) {
            double[] row = rows[k];
            for (int i = 0; weights[k] > 0 && i < mean.length; i++) {
                double factor = weights[k] * (row[i] - mean[i]);
                for (int j = 0; j <= i; j++) {
                    scatter[i][j] += factor * (row[j] - mean[j]);
                }
            }
        }
        for (int i = 0; i < mean.length; i++) {
            for (int j = 0; j < i; j++) {
                scatter[j][i] = scatter[i][j];
            }
        }
        return scatter;
    }

    /** Adds factor u vᵀ to the matrix. */
    static void addOuter(double[][] matrix, double factor, double[] u, double[] v) {
        for (int row = 0; row < u.length; row++) {
            Vectors.addScaled(factor * u[row], v, matrix[row]);
        }
    }

    /** Returns a square matrix. Allocating the rows one by one spares a call into the virtual machine. */
    static double[][] zeros(int size) {
        double[][] matrix = new double[size][];
        for (int row = 0; row < size; row++) {
            matrix[row] = new double[size];
        }
        return matrix;
    }

    static double[][] diagonal(double[] entries) {
        double[][] matrix = zeros(entries.length);
        for (int i = 0; i < entries.length; i++) {
            matrix[i][i] = entries[i];
        }
        return matrix;
    }

    /** Returns factor * matrix + shift * I. */
    static double[][] affine(double factor, double[][] matrix, double shift) {
        double[][] result = zeros(matrix.length);
        for (int row = 0; row < matrix.length; row++) {
            Vectors.addScaled(factor, matrix[row], result[row]);
            result[row][row] += shift;
        }
        return result;
    }

    /** Returns a copy of a vector after checking its length and that its entries are finite. */
    static double[] checkedCopy(String name, double[] vector, int dimension) {
        if (vector.length == 0) {
            throw new IllegalArgumentException(name + " is empty; give at least one number");
        }
        if (vector.length != dimension) {
            throw new IllegalArgumentException("%s has length %d; give %d numbers, as the target's dimension is %3$d"
                    .formatted(name, vector.length, dimension));
        }
        if (!Arrays.stream(vector).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException(name + " is " + Arrays.toString(vector) + "; give finite numbers");
        }
        return vector.clone();
    }
}
