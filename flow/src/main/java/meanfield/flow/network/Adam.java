package meanfield.flow.network;

import java.util.List;

/** Adam (Kingma and Ba, 2015) with its usual constants, for one array of weights, and their running average. */
final class Adam {
    private static final float MOMENTUM_DECAY = 0.9f;
    private static final float SQUARE_DECAY = 0.999f;
    private static final double EPSILON = 1e-8;

    /** The moments of a dead unit would decay into subnormal numbers, which are slow. The square is held above. */
    private static final float FLOOR = 1e-30f;

    /** The momentum must be free to be 0, so it is rounded by adding and subtracting this. */
    private static final float ROUNDER = 1e-20f;

    final float[] average;

    private final float[] weights;
    private final float[] momentum;
    private final float[] square;

    Adam(float[] weights) {
        this.weights = weights;
        average = new float[weights.length];
        momentum = new float[weights.length];
        square = new float[weights.length];
    }

    /** Takes the step numbered {@code step}, from 0, on a range of the weights. */
    void update(int step, double rate, float[] gradient, int from, int to) {
        double squareShare = Math.sqrt(1 - Math.pow(SQUARE_DECAY, step + 1));
        float size = (float) (rate * squareShare / (1 - Math.pow(MOMENTUM_DECAY, step + 1)));
        float epsilon = (float) (EPSILON * squareShare);
        // Three short loops, because the compiler vectorises only loops that it is willing to unroll.
        for (int i = from; i < to; i++) {
            momentum[i] = MOMENTUM_DECAY * momentum[i] + (1 - MOMENTUM_DECAY) * gradient[i] + ROUNDER - ROUNDER;
        }
        for (int i = from; i < to; i++) {
            square[i] = SQUARE_DECAY * square[i] + (1 - SQUARE_DECAY) * gradient[i] * gradient[i] + FLOOR;
        }
        for (int i = from; i < to; i++) {
            weights[i] -= size * momentum[i] / ((float) Math.sqrt(square[i]) + epsilon);
        }
    }

    /** Takes a range of the weights into their average, which then covers {@code count} steps. */
    void accumulate(int count, int from, int to) {
        float share = 1f / count;
        for (int i = from; i < to; i++) {
            average[i] += share * (weights[i] - average[i]);
        }
    }

    /** Returns the arrays that one step hands to the next. */
    List<float[]> state() {
        return List.of(weights, momentum, square, average);
    }
}
