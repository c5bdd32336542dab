package meanfield.flow.law;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import meanfield.core.kernel.Vectors;

/**
 * Ridges in an orthonormal basis of their span, to which every other ridge is orthogonal.
 *
 * <p>The basis comes from Gram–Schmidt, so a ridge depends only on the coordinates up to its level. With y = centre +
 * spread z, a ridge's phase is its phase at the centre plus spread times its coordinates · z.
 */
final class RidgeGroup {
    /** A direction this close to the span, relatively, lies in it. */
    static final double ROUNDING = 1e-13;

    private static final double MODE_RESIDUAL = 0.05;
    private static final int MODE_STEPS = 100_000;

    final Ridge[] ridges;
    final double[][] basis;
    final double[][] coordinates;
    final double[] lengths;
    final int[] levels;

    RidgeGroup(List<Ridge> members) {
        ridges = members.toArray(Ridge[]::new);
        lengths = new double[ridges.length];
        levels = new int[ridges.length];
        List<double[]> axes = new ArrayList<>();
        for (int k = 0; k < ridges.length; k++) {
            double[] rest = ridges[k].direction.clone();
            lengths[k] = Vectors.norm(rest);
            for (int pass = 0; pass < 2; pass++) {
                axes.forEach(axis -> Vectors.addScaled(-Vectors.dot(axis, rest), axis, rest));
            }
            double left = Vectors.norm(rest);
            if (left > ROUNDING * lengths[k]) {
                axes.add(Arrays.stream(rest).map(entry -> entry / left).toArray());
            }
            levels[k] = axes.size() - 1;
        }
        basis = axes.toArray(double[][]::new);
        coordinates = new double[ridges.length][basis.length];
        for (int k = 0; k < ridges.length; k++) {
            for (int axis = 0; axis <= levels[k]; axis++) {
                coordinates[k][axis] = Vectors.dot(basis[axis], ridges[k].direction);
            }
        }
    }

    int rank() {
        return basis.length;
    }

    double[] phasesAt(double[] y) {
        return Arrays.stream(ridges)
                .mapToDouble(ridge -> Vectors.dot(ridge.direction, y) + ridge.shift)
                .toArray();
    }

    /** Returns the gradient in z of the convex ridges. */
    double[] convexGradient(double[] phases, double spread, double[] z) {
        double[] gradient = new double[rank()];
        double[] jet = new double[3];
        for (int k = 0; k < ridges.length; k++) {
            if (ridges[k].isConvex()) {
                ridges[k].evaluate(phases[k] + spread * Vectors.dot(coordinates[k], z), jet);
                Vectors.addScaled(spread * jet[1], coordinates[k], gradient);
            }
        }
        return gradient;
    }

    /** Returns a point near the minimum of |z|²/2 plus the convex ridges. Nearness saves work, and no more. */
    double[] convexMode(double[] phases, double spread) {
        double stiffness = 1;
        for (int k = 0; k < ridges.length; k++) {
            stiffness += ridges[k].isConvex() ? ridges[k].amplitude * Math.pow(spread * lengths[k], 2) : 0;
        }
        double[] z = new double[rank()];
        for (int step = 0; step < MODE_STEPS; step++) {
            double[] gradient = convexGradient(phases, spread, z);
            Vectors.addScaled(1, z, gradient);
            if (!(Vectors.dot(gradient, gradient) > MODE_RESIDUAL * MODE_RESIDUAL)) {
                break;
            }
            Vectors.addScaled(-1 / stiffness, gradient, z);
        }
        return z;
    }
}
