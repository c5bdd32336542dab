package meanfield.core.function;

import java.util.Arrays;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/** Gauss's rule for a measure on the line. Its arrays must not be changed. */
public final class GaussRule {
    private static final int PANELS = 16;

    /** The rule that each panel of the interval takes, for the integrals from which the others are built. */
    private static final GaussRule LEGENDRE = legendre(24);

    private final double[] nodes;
    private final double[] weights;
    private final double mass;
    private final Spectrum spectrum;

    /** The nodes are the eigenvalues of the orthonormal polynomials' recurrence (Golub and Welsch, 1969). */
    private GaussRule(double[] diagonal, double[] beside, double centre, double radius, double mass) {
        int order = diagonal.length;
        spectrum = Spectrum.of(Matrix.from(
                order, order, (i, j) -> i == j ? diagonal[i] : Math.abs(i - j) == 1 ? beside[Math.max(i, j)] : 0));
        nodes = new double[order];
        weights = new double[order];
        Arrays.setAll(nodes, j -> centre + radius * spectrum.value(j));
        Arrays.setAll(weights, j -> spectrum.vector(j)[0] * spectrum.vector(j)[0]);
        this.mass = mass;
    }

    /** Returns the rule for masses at many more places than its order. */
    public static GaussRule of(double[] places, double[] masses, int order) {
        return of(places, Arrays.stream(masses).map(Math::sqrt).toArray(), order, 0, 1, 1);
    }

    /** Returns the rule for an angle θ with the density cos^power θ, on an interval. */
    public static GaussRule ofAngle(int power, double from, double to, int order) {
        double peak = StrictMath.cos(Math.max(from, Math.min(to, 0)));
        double reach = power == 0 ? Math.PI : StrictMath.acos(peak * StrictMath.exp(-(60.0 + 4 * order) / power));
        double low = Math.max(from, -reach);
        double radius = (Math.min(to, reach) - low) / 2;
        int each = LEGENDRE.nodes.length;
        double[] places = new double[PANELS * each];
        double[] current = new double[places.length];
        for (int i = 0; i < places.length; i++) {
            int panel = i / each;
            double left = -StrictMath.cos(Math.PI * panel / PANELS);
            double length = -StrictMath.cos(Math.PI * (panel + 1) / PANELS) - left;
            places[i] = left + length * LEGENDRE.nodes[i % each];
            double cosine = Math.abs(StrictMath.cos(low + radius * (1 + places[i])));
            current[i] = Math.sqrt(length * LEGENDRE.weights[i % each] * StrictMath.pow(cosine / peak, power));
        }
        return of(places, current, order, low + radius, radius, radius * StrictMath.pow(peak, power));
    }

    /** Finds the recurrence by Stieltjes's procedure, for the masses unit · root² at centre + radius · place. */
    private static GaussRule of(double[] places, double[] roots, int order, double centre, double radius, double unit) {
        double[] current = roots;
        double root = Vectors.normalise(current);
        double[] diagonal = new double[order];
        double[] beside = new double[order + 1];
        double[] previous = new double[places.length];
        for (int k = 0; k < order; k++) {
            double[] next = new double[places.length];
            Vectors.multiply(places, current, next, next.length);
            diagonal[k] = Vectors.dot(next, current);
            Vectors.addScaled(-diagonal[k], current, next);
            Vectors.addScaled(-beside[k], previous, next);
            beside[k + 1] = Vectors.normalise(next);
            previous = current;
            current = next;
        }
        return new GaussRule(diagonal, beside, centre, radius, root * root * unit);
    }

    /** Returns the nodes, from the largest down. */
    public double[] nodes() {
        return nodes;
    }

    /** Returns the weights, which add up to 1. */
    public double[] weights() {
        return weights;
    }

    /** Returns the total of the measure. */
    public double mass() {
        return mass;
    }

    /** Returns the weights that give a function's coefficient of the orthonormal polynomial of this degree. */
    public double[] coefficientWeights(int degree) {
        return IntStream.range(0, nodes.length)
                .mapToDouble(j -> spectrum.vector(j)[0] * spectrum.vector(j)[degree])
                .toArray();
    }

    private static GaussRule legendre(int order) {
        double[] beside = new double[order];
        Arrays.setAll(beside, k -> k == 0 ? 0 : k / Math.sqrt(4.0 * k * k - 1));
        return new GaussRule(new double[order], beside, 0.5, 0.5, 1);
    }
}
