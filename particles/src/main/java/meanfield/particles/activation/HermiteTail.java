package meanfield.particles.activation;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import meanfield.core.kernel.Vectors;

/**
 * How fast the Hermite series of σ(rG), σ′(rG) and σ″(rG) converge at one length r. It takes the terms off one by one on
 * a fine grid and watches what is left, so a gap in the series, as sin(30x) has, does not pass for its end.
 */
final class HermiteTail {
    /** The rounding of many terms adds up to nearly this, so no lower level can be measured. */
    private static final double LOWEST_LEVEL = 1e-12;

    /** By the number of terms taken off: the largest norm left, relative to the largest at the start. */
    private final double[] remainders;

    HermiteTail(Activation activation, double length) {
        GaussianQuadrature rule = new GaussianQuadrature(activation, length, 2 * Math.sqrt(Activation.MOST_TERMS));
        double[] current = Arrays.stream(rule.weights).map(Math::sqrt).toArray();
        double[] previous = new double[current.length];
        double[] arguments = Arrays.stream(rule.nodes).map(x -> length * x).toArray();
        double[][] rests = new double[3][current.length];
        for (int order = 0; order < rests.length; order++) {
            activation.evaluate(order, arguments, rests[order], arguments.length);
            Vectors.multiply(rests[order], current, rests[order], current.length);
        }
        double[][] whole = Stream.of(rests).map(double[]::clone).toArray(double[][]::new);
        double size = largestNorm(whole) + Double.MIN_NORMAL;
        DoubleStream.Builder history = DoubleStream.builder().add(1);
        double remainder = 1;
        for (int k = 0; k < Activation.MOST_TERMS && remainder > LOWEST_LEVEL; k++) {
            for (int order = 0; order < rests.length; order++) {
                Vectors.addScaled(-Vectors.dot(whole[order], current), current, rests[order]);
            }
            remainder = largestNorm(rests) / size;
            history.add(remainder);
            double[] next = HermiteSeries.nextDegree(k, rule.nodes, previous, current);
            previous = current;
            current = next;
        }
        remainders = remainder <= LOWEST_LEVEL ? history.build().toArray() : new double[0];
    }

    /** Returns how many terms leave less than the level, or infinity if the series did not converge. */
    double terms(double level) {
        for (int k = 0; k < remainders.length; k++) {
            if (remainders[k] <= Math.max(level, LOWEST_LEVEL)) {
                return 1.1 * k + 8; // Room for the third and fourth derivatives, whose series fall a little later.
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    private static double largestNorm(double[][] vectors) {
        return Math.max(Vectors.norm(vectors[0]), Math.max(Vectors.norm(vectors[1]), Vectors.norm(vectors[2])));
    }
}
