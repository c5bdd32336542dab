package meanfield.core.ode;

import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;

/**
 * Brings the slope of an {@link Adams} step from the predicted state to the corrected one, if possible without a second
 * evaluation. The field's cheap change stands in for that, and misses L times the move. At order k and step h the method
 * is then stable for hL up to about 2.8 / 2^k, and what is missed stays below the step's own error. Each evaluation
 * measures L.
 */
final class CorrectedSlope implements State {
    /** The largest hL · 2^k that goes without an evaluation. */
    private static final double STABLE = 2;

    private static final int MOST_STEPS_UNMEASURED = 7;

    private final Field field;
    private final Accuracy accuracy;

    /** L as last measured, or NaN if the corrector made no move to measure it by. */
    private double missedRate;

    private int stepsToMeasure;

    CorrectedSlope(Field field, Accuracy accuracy) {
        this.field = field;
        this.accuracy = accuracy;
    }

    /** Returns the highest order at which a step of this size needs no second evaluation. */
    int highestOrderWithout(double size) {
        return Double.isNaN(missedRate) ? 0 : Math.getExponent(STABLE / (missedRate * size));
    }

    /** Has the next step evaluate the field, whatever its size. */
    void doubt() {
        stepsToMeasure = 0;
    }

    /** Updates the slope after a step of this size and order, whose corrector made this move. It overwrites the move. */
    void update(double time, double size, int order, double[] state, double[] move, double[] slope) {
        field.addCheapChange(time, move, slope);
        if (stepsToMeasure > 0 && order <= highestOrderWithout(size)) {
            stepsToMeasure--;
            return;
        }
        double moved = accuracy.speed(state, move);
        double[] missed = move;
        System.arraycopy(slope, 0, missed, 0, missed.length);
        field.slope(time, state, slope);
        Vectors.addScaled(-1, slope, missed);
        missedRate = accuracy.speed(state, missed) / moved;
        stepsToMeasure = MOST_STEPS_UNMEASURED;
    }

    @Override
    public void transfer(Archive archive) {
        missedRate = archive.number(missedRate);
        stepsToMeasure = archive.count(stepsToMeasure);
    }
}
