package meanfield.propagator.matrixfree;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import meanfield.core.kernel.Vectors;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/**
 * A solution of a linear equation, stepped piece by piece in either direction. Each group of the state is kept as
 * numbers of moderate size and the logarithm of a scale, so it can leave the range of a double.
 */
final class March {
    private static final double LARGEST_LENGTH = 1e20;

    private final LinearSystem system;
    private final Function<Piece, Field> fields;
    private final Accuracy accuracy;
    private final Stepper stepper;
    private final double[] logScales;
    private Field field = (time, state, slope) -> {};

    /** Only an equation with no forcing may be rescaled, and that is one whose accuracy is purely relative. */
    March(LinearSystem system, Function<Piece, Field> fields, double time, double[] state, Accuracy accuracy) {
        this.system = system;
        this.fields = fields;
        this.accuracy = accuracy;
        stepper = new Stepper(Method.DORMAND_PRINCE, (t, y, slope) -> field.slope(t, y, slope), time, state, accuracy);
        logScales = new double[state.length / accuracy.groupSize()];
    }

    /** Returns the logarithm of the factor by which a group of the latest sample must be multiplied. */
    double logScale(int group) {
        return logScales[group];
    }

    /** Shows the observer the state at each of these times, which all rise or all fall from the current one. */
    void sample(double[] times, Stepper.Observer observer) {
        double end = times[times.length - 1];
        double direction = Math.signum(end - stepper.time());
        List<Piece> pieces = pieces(system, stepper.time(), end);
        int next = show(times, 0, direction, observer);
        for (Piece piece : pieces) {
            field = fields.apply(piece);
            stepper.restart();
            double limit = direction > 0 ? piece.end() : piece.start();
            while (stepper.time() != limit) {
                rescale();
                stepper.step(limit);
                next = show(times, next, direction, observer);
            }
        }
    }

    /** Returns the pieces in the order in which they are met on the way from one time to another. */
    static List<Piece> pieces(LinearSystem system, double from, double to) {
        List<Piece> pieces = Piece.between(system, Math.min(from, to), Math.max(from, to));
        if (to < from) {
            Collections.reverse(pieces);
        }
        return pieces;
    }

    private int show(double[] times, int first, double direction, Stepper.Observer observer) {
        int next = first;
        for (; next < times.length && direction * (times[next] - stepper.time()) <= 0; next++) {
            double[] sample = new double[stepper.state().length];
            stepper.stateAt(times[next], sample);
            observer.see(next, sample);
        }
        return next;
    }

    private void rescale() {
        double[] state = stepper.state();
        int size = accuracy.groupSize();
        for (int group = 0; group < logScales.length && accuracy.floor() == 0; group++) {
            double length = Vectors.norm(state, group * size, size);
            if (length > LARGEST_LENGTH || (length > 0 && length < 1 / LARGEST_LENGTH)) {
                Vectors.scale(1 / length, state, group * size, size);
                logScales[group] += StrictMath.log(length);
                stepper.restart();
            }
        }
    }
}
