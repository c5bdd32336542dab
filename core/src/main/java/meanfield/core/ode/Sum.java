package meanfield.core.ode;

import meanfield.core.kernel.Vectors;

/** Σ weights[k] terms[k], of which only a part may be wanted. */
final class Sum {
    private final double[] weights;
    private final double[][] terms;

    Sum(double[] weights, double[][] terms) {
        this.weights = weights;
        this.terms = terms;
    }

    double[] whole() {
        return Vectors.combination(weights, terms);
    }

    double[] part(int from, int to) {
        if (to - from == terms[0].length) {
            return whole();
        }
        double[] part = new double[to - from];
        for (int k = 0; k < weights.length; k++) {
            Vectors.addScaled(weights[k], terms[k], from, part, 0, part.length);
        }
        return part;
    }
}
