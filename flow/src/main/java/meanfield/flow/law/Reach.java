package meanfield.flow.law;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Where a flow to a target starts and ends: a box of starts around 0, and a box that holds their ends as σ → 0. */
public final class Reach {
    /** The radius of the starts, unless a part of the target is too light for them to reach. */
    static final double USUAL_RADIUS = 3;

    private final double radius;
    private final double[] low;
    private final double[] high;

    /** Takes the starts [−radius, radius]^d, and the limits of the ends on each axis. */
    public Reach(double radius, int dimension, IntToDoubleFunction low, IntToDoubleFunction high) {
        this.radius = radius;
        this.low = new double[dimension];
        this.high = new double[dimension];
        Arrays.setAll(this.low, low);
        Arrays.setAll(this.high, high);
    }

    /** A Gaussian has less than e^(−r²/2) of its mass beyond r, so starts up to r reach a part of that weight. */
    static double radiusFor(double leastWeight) {
        return Math.max(USUAL_RADIUS, Math.sqrt(-2 * Math.log(leastWeight)));
    }

    public double radius() {
        return radius;
    }

    public double low(int axis) {
        return low[axis];
    }

    public double high(int axis) {
        return high[axis];
    }
}
