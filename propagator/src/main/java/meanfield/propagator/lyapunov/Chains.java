package meanfield.propagator.lyapunov;

import java.util.Arrays;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/**
 * A model of the cost's Hessian that is cheap to invert. Each r_i is a chain: a spring across each cell, from the
 * curvature in R′, and a tie at each time, from that in R. By themselves the chains are tridiagonal. But only
 * differences of the r_i cost anything, so the ties end on a common rail that is free to move, and without it a slow
 * drift of all the r_i would seem far too stiff. The rail is piecewise linear, and enters by Woodbury's formula.
 */
final class Chains {
    private static final int RAIL_JOINTS = 8;

    /** The part of each tie that stays fixed, which keeps the model definite. */
    private static final double FIXED = 1e-3;

    private final int width;
    private final int times;
    private final int joints;
    private final double[] springs;
    private final double[] ties;
    private final double[] pivots;
    private final Matrix railStiffness;

    /** The arrays hold one time after another, and {@code atEnd} ties the last time to the ground. */
    Chains(double[] springs, double[] ties, double[] atEnd) {
        this.springs = springs;
        this.ties = ties;
        width = atEnd.length;
        times = springs.length / width;
        joints = Math.min(RAIL_JOINTS, times);
        pivots = ties.clone();
        for (int i = 0; i < width; i++) {
            pivots[pivots.length - width + i] += atEnd[i];
        }
        // From the end backwards, each pivot takes in the stiffness of the chain beyond it.
        for (int i = pivots.length - 1; i >= 0; i--) {
            double reciprocal = 1 / (springs[i] + pivots[i]);
            if (i >= width) {
                pivots[i - width] += springs[i] * pivots[i] * reciprocal;
            }
            pivots[i] = reciprocal;
        }
        double[][] rows = new double[joints][];
        double[] response = new double[springs.length];
        Arrays.setAll(rows, joint -> stiffnessOf(joint, response));
        railStiffness = Matrix.of(rows);
    }

    /** Replaces forces by the displacements that they cause. */
    void solve(double[] forces) {
        double[] alone = forces.clone();
        solveAlone(alone);
        double[] rail =
                railStiffness.solve(Matrix.wrap(joints, 1, pullOnRail(alone))).data();
        if (Arrays.stream(rail).allMatch(Double::isFinite)) {
            addPullOfRail(rail, forces);
        }
        solveAlone(forces);
    }

    private double[] stiffnessOf(int joint, double[] response) {
        double[] rail = new double[joints];
        rail[joint] = 1;
        Arrays.fill(response, 0);
        addPullOfRail(rail, response);
        solveAlone(response);
        for (int time = 0; time < times; time++) {
            double position = (1 + FIXED) * hat(joint, time);
            for (int i = time * width; i < (time + 1) * width; i++) {
                response[i] = position - response[i];
            }
        }
        double[] row = pullOnRail(response);
        row[joint] += Double.MIN_NORMAL;
        return row;
    }

    private double[] pullOnRail(double[] displacements) {
        double[] pull = new double[joints];
        for (int time = 0; time < times; time++) {
            double sum = Vectors.dot(ties, time * width, displacements, time * width, width);
            for (int joint = 0; joint < joints; joint++) {
                pull[joint] += hat(joint, time) * sum;
            }
        }
        return pull;
    }

    private void addPullOfRail(double[] rail, double[] forces) {
        for (int time = 0; time < times; time++) {
            double position = 0;
            for (int joint = 0; joint < joints; joint++) {
                position += hat(joint, time) * rail[joint];
            }
            if (position != 0) {
                Vectors.addScaled(position, ties, forces, time * width, (time + 1) * width);
            }
        }
    }

    private double hat(int joint, int time) {
        return Math.max(0, 1 - Math.abs((time + 1.0) * joints / times - (joint + 1)));
    }

    private void solveAlone(double[] vector) {
        for (int i = vector.length - 1; i >= width; i--) {
            vector[i - width] += springs[i] * pivots[i] * vector[i];
        }
        for (int i = 0; i < vector.length; i++) {
            vector[i] = pivots[i] * (vector[i] + (i < width ? 0 : springs[i] * vector[i - width]));
        }
    }
}
