package meanfield.particles.infinite;

import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.kernel.Polynomial;

/**
 * The kernel's eigenfunctions whose part in the direction u has one degree ℓ. Each is scaled by √(λ_n N), with N the
 * number of harmonics of that degree. Then their squares, over all ℓ and n, add up to q(1) − λ_0 in any dimension.
 */
public final class Harmonics {
    private final int dimension;
    private final int degree;
    private final double logMultiplicity;

    /** The degrees n − ℓ of the polynomials that count, and the factors that scale the monic ones. */
    private final int[] orders;

    private final double[] factors;
    private final double[] recurrences;

    private Harmonics(Polynomial kernel, int dimension, int degree) {
        this.dimension = dimension;
        this.degree = degree;
        double logCount = degree == 0 ? 0 : StrictMath.log((2.0 * degree + dimension - 3) / degree);
        double logSquare = 0;
        for (int i = 0; i < degree; i++) {
            logCount += i == 0 ? 0 : StrictMath.log((dimension - 3.0 + i) / i);
            logSquare += StrictMath.log((dimension - 1.0 + 2 * i) / (dimension + 2 * i));
        }
        logMultiplicity = logCount;
        double[] logFactors = new double[kernel.degree() - degree + 1];
        for (int order = 0; order < logFactors.length; order++) {
            logFactors[order] = (logEigenvalue(kernel, degree + order) + logCount - logSquare) / 2;
            logSquare += StrictMath.log(recurrence(order + 1));
        }
        recurrences = IntStream.range(0, logFactors.length)
                .mapToDouble(this::recurrence)
                .toArray();
        orders = IntStream.range(degree == 0 ? 1 : 0, logFactors.length)
                .filter(order -> Double.isFinite(logFactors[order]))
                .toArray();
        factors = IntStream.of(orders)
                .mapToDouble(order -> StrictMath.exp(logFactors[order]))
                .toArray();
    }

    /** Returns those of each degree, for a kernel that is not constant. In dimension 2, u is a sign and has two. */
    public static List<Harmonics> of(Polynomial kernel, int dimension) {
        return IntStream.rangeClosed(0, dimension == 2 ? 1 : kernel.degree())
                .mapToObj(degree -> new Harmonics(kernel, dimension, degree))
                .toList();
    }

    int degree() {
        return degree;
    }

    double logMultiplicity() {
        return logMultiplicity;
    }

    int count() {
        return orders.length;
    }

    /** Returns the number of components of a gap. A constant function of u cannot turn u, nor can anything a sign. */
    int components() {
        return degree == 0 || dimension == 2 ? 1 : 2;
    }

    /** Returns the largest n. */
    int highestDegree() {
        return degree + orders[orders.length - 1];
    }

    /**
     * Returns each scaled g_n at these neurons (α, s), times their weights: the first component at all of them, then the
     * second.
     */
    double[][] gradients(double[] neurons, double[] weights) {
        int components = components();
        double[][] columns = new double[count()][components * weights.length];
        double[] values = new double[count()];
        double[] own = new double[components * count()];
        for (int node = 0; node < weights.length; node++) {
            at(neurons[2 * node], neurons[2 * node + 1], weights[node], values, own, 0);
            for (int k = 0; k < components; k++) {
                for (int n = 0; n < columns.length; n++) {
                    columns[n][k * weights.length + node] = own[k * columns.length + n];
                }
            }
        }
        return columns;
    }

    /** Writes a row of the scaled φ_n at the neuron (α, s), and one row for each component of the g_n, all times a weight. */
    void at(double overlap, double distance, double weight, double[] values, double[] gradients, int node) {
        double lower = weight; // weight · s^(ℓ − 1)
        for (int i = 1; i < degree; i++) {
            lower *= distance;
        }
        double power = degree == 0 ? weight : lower * distance;
        double turn = Math.sqrt(degree * Math.max(0, degree + dimension - 3.0));
        double before = 0;
        double value = 1;
        double slopeBefore = 0;
        double slope = 0;
        for (int order = 0, k = 0; k < orders.length; order++) {
            if (order == orders[k]) {
                int at = node * components() * orders.length + k;
                values[node * orders.length + k] = factors[k] * power * value;
                gradients[at] = factors[k] * (power * distance * slope - degree * overlap * lower * value);
                if (components() == 2) {
                    gradients[at + orders.length] = factors[k] * turn * lower * value;
                }
                k++;
            }
            double beta = recurrences[order];
            double nextSlope = value + overlap * slope - beta * slopeBefore;
            double next = overlap * value - beta * before;
            slopeBefore = slope;
            slope = nextSlope;
            before = value;
            value = next;
        }
    }

    /** The monic polynomials have p_(j+1) = α p_j − β_j p_(j−1), and are those of the sphere in dimension d + 2ℓ. */
    private double recurrence(int j) {
        double size = dimension + 2.0 * degree;
        return j < 2 ? j / size : j * (j + size - 3) / ((2 * j + size - 2) * (2 * j + size - 4));
    }

    /** The power z^j, for j = n + 2i, has the eigenvalue j! / (i! 2^j (d/2)(d/2 + 1)…(d/2 + n + i − 1)). */
    private double logEigenvalue(Polynomial kernel, int n) {
        double sum = 0;
        double ratio = 1;
        for (int j = n, i = 0; j <= kernel.degree(); j += 2, i++) {
            sum += kernel.coefficient(j) * ratio;
            ratio *= (j + 1.0) * (j + 2) / (2 * (i + 1) * (dimension + 2.0 * (n + i)));
        }
        return StrictMath.log(sum)
                + IntStream.range(0, n)
                        .mapToDouble(i -> StrictMath.log((i + 1.0) / (dimension + 2 * i)))
                        .sum();
    }
}
