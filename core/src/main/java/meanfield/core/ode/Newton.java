package meanfield.core.ode;

import java.util.function.ToDoubleFunction;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Vectors;

/**
 * The polynomial through values at some times, in Newton's form: term q is the divided difference of the first q + 1
 * values, times the product of (t − time) over the first q. Everything is given as weights on the values.
 */
final class Newton {
    private final double origin;
    private final double unit;

    /** By term: the weights of its divided difference, and the coefficients of its product in (t − origin)/unit. */
    private final double[][] differences;

    private final double[][] products;

    /** Integrals start at the origin. The unit is about the distance between the first times, and may be negative. */
    Newton(double[] times, double origin, double unit) {
        this.origin = origin;
        this.unit = unit;
        differences = new double[times.length][];
        products = new double[times.length][];
        differences[0] = products[0] = new double[] {1};
        for (int q = 1; q < times.length; q++) {
            differences[q] = new double[q + 1];
            products[q] = new double[q + 1];
            double own = 1;
            for (int j = 0; j < q; j++) {
                double gap = (times[j] - times[q]) / unit;
                differences[q][j] = differences[q - 1][j] / gap;
                own /= -gap;
                products[q][j + 1] = products[q - 1][j];
                products[q][j] -= products[q - 1][j] * (times[q - 1] - origin) / unit;
            }
            differences[q][q] = own;
        }
    }

    /** Returns the weights of one term's integral up to this time. */
    double[] integralOfTerm(int term, double time) {
        double u = (time - origin) / unit;
        double integral = 0;
        for (int power = term; power >= 0; power--) {
            integral = (integral + products[term][power] / (power + 1)) * u;
        }
        double[] weights = differences[term].clone();
        Vectors.scale(unit * integral, weights);
        return weights;
    }

    /** Returns the weights of the whole polynomial's integral up to this time. */
    double[] integral(double time) {
        return integral(differences.length - 1, time);
    }

    /** Returns the same for the polynomial that ends with this term. */
    double[] integral(int lastTerm, double time) {
        double[] weights = new double[lastTerm + 1];
        for (int term = 0; term < weights.length; term++) {
            Vectors.addScaled(1, integralOfTerm(term, time), weights);
        }
        return weights;
    }

    double[] value(double time) {
        return weights(product -> product.at((time - origin) / unit));
    }

    double[] slope(double time) {
        return weights(product -> product.derivative().at((time - origin) / unit) / unit);
    }

    private double[] weights(ToDoubleFunction<Polynomial> ofProduct) {
        double[] weights = new double[differences.length];
        for (int term = 0; term < weights.length; term++) {
            Vectors.addScaled(ofProduct.applyAsDouble(Polynomial.of(products[term])), differences[term], weights);
        }
        return weights;
    }
}
