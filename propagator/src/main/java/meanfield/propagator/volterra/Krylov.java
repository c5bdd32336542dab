package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.List;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/**
 * Lower bounds on what H does with a vector q, from a few Lanczos steps. Each is the best value of a quotient over the
 * orthonormal vectors V, which span q, Hq, H²q, …, or over their images W = HV, which lie in the range of H.
 */
final class Krylov {
    /** Every quotient has this part of ‖H‖ added to H in its denominator, lest rounding make it large. */
    static final double FLOOR = 1e-6;

    private final double[] vector;
    private final List<double[]> basis = new ArrayList<>();
    private final List<double[]> images = new ArrayList<>();

    /** How many of the images lie in the span of V. */
    private int spanned;

    private double scale;

    /** The scale is an estimate of ‖H‖, or 0. */
    Krylov(LinearOperator h, double[] vector, int steps, double scale) {
        this.vector = vector;
        this.scale = scale;
        double[] next = vector.clone();
        Vectors.normalise(next);
        for (boolean closed = false; !closed && basis.size() < steps; ) {
            basis.add(next);
            images.add(h.apply(next));
            double[] rest = images.get(images.size() - 1).clone();
            this.scale = Math.max(this.scale, Vectors.norm(rest));
            for (int pass = 0; pass < 2; pass++) {
                basis.forEach(known -> Vectors.addScaled(-Vectors.dot(known, rest), known, rest));
            }
            closed = Vectors.normalise(rest) <= 1e-10 * this.scale;
            spanned = basis.size() - (closed ? 0 : 1);
            next = rest;
        }
    }

    double scale() {
        return scale;
    }

    /** Returns an upper bound on the least eigenvalue of H. */
    double leastEigenvalue() {
        return Spectrum.valuesOf(projected())[basis.size() - 1];
    }

    /** Returns ‖Hq‖. */
    double imageLength() {
        return Vectors.norm(vector) * Vectors.norm(images.get(0));
    }

    /** Returns ‖H^½ q‖. */
    double rootLength() {
        return Vectors.norm(vector) * Math.sqrt(Math.max(0, Vectors.dot(basis.get(0), images.get(0)) - FLOOR * scale));
    }

    /** Returns a lower bound on ‖H^−½ q‖: the best zᵀq / √(zᵀHz) for z in the span of V. */
    double inverseRootLength() {
        return best(projected(), along(basis));
    }

    /** Returns the same for z in the range of H, which bounds ‖H^−½ q‖ within any space that holds that range. */
    double inverseRootLengthInRange() {
        if (spanned == 0) {
            return 0;
        }
        Matrix inBasis = inner(basis, images.subList(0, spanned));
        Matrix form = inBasis.transpose().times(projected()).times(inBasis);
        return best(form.plusIdentity(FLOOR * FLOOR * scale * scale * scale), along(images.subList(0, spanned)));
    }

    /** Returns a lower bound on the length of the projection of q on the range of H. */
    double lengthInRange() {
        return best(gramOfImages(), along(images));
    }

    /** Returns the best approach y = Hv to q within the range of H. */
    InRange nearestInRange() {
        double[] weights = scale == 0 ? new double[basis.size()] : solve(gramOfImages(), along(images));
        double[] v = Vectors.combination(weights, basis.toArray(double[][]::new));
        double[] y = Vectors.combination(weights, images.toArray(double[][]::new));
        double length = Vectors.norm(v);
        return new InRange(
                y,
                Vectors.norm(y) + FLOOR * scale * length,
                Math.sqrt(Math.max(0, Vectors.dot(v, y)) + FLOOR * scale * length * length),
                length);
    }

    /** A vector y = Hv, with upper bounds on ‖y‖ and ‖H^½ v‖, and ‖v‖. */
    static final class InRange {
        final double[] vector;
        final double length;
        final double inverseRootLength;
        final double inverseLength;

        InRange(double[] vector, double length, double inverseRootLength, double inverseLength) {
            this.vector = vector;
            this.length = length;
            this.inverseRootLength = inverseRootLength;
            this.inverseLength = inverseLength;
        }
    }

    private Matrix projected() {
        return inner(basis, images).symmetricPart().plusIdentity(FLOOR * scale);
    }

    private Matrix gramOfImages() {
        return inner(images, images).plusIdentity(FLOOR * FLOOR * scale * scale);
    }

    private double[] along(List<double[]> vectors) {
        return inner(vectors, List.of(vector)).data();
    }

    /** Returns the largest bᵀa / √(aᵀMa), which is √(bᵀM⁻¹b). It is 0 where H is too small to tell. */
    private static double best(Matrix form, double[] b) {
        double square = Vectors.dot(b, solve(form, b));
        return square > 0 && Double.isFinite(square) ? Math.sqrt(square) : 0;
    }

    private static double[] solve(Matrix form, double[] b) {
        return form.solve(Matrix.wrap(b.length, 1, b)).data();
    }

    private static Matrix inner(List<double[]> left, List<double[]> right) {
        return Matrix.from(left.size(), right.size(), (i, j) -> Vectors.dot(left.get(i), right.get(j)));
    }
}
