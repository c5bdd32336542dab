package meanfield.propagator.matrixfree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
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
    private int shown;

    /** Only an equation with no forcing may be rescaled, and that is one whose accuracy is purely relative. */
    March(
            Method method,
            LinearSystem system,
            Function<Piece, Field> fields,
            double time,
            double[] state,
            Accuracy accuracy) {
        this.system = system;
        this.fields = fields;
        this.accuracy = accuracy;
        Field current = new Field() {
            @Override
            public void slope(double at, double[] values, double[] slope) {
                field.slope(at, values, slope);
            }

            @Override
            public void addCheapChange(double at, double[] move, double[] slope) {
                field.addCheapChange(at, move, slope);
            }
        };
        stepper = new Stepper(method, current, time, state, accuracy);
        logScales = new double[state.length / accuracy.groupSize()];
    }

    /** Returns the logarithm of the factor by which a group of the latest sample must be multiplied. */
    double logScale(int group) {
        return logScales[group];
    }

    /** Shows the observer the state at each of these times, which all rise or all fall from the current one. */
    void sample(double[] times, Stepper.Observer observer) {
        sample(times, observer, State.NONE, Checkpoint.NONE);
    }

    /** Does the same with a checkpoint, which keeps what the observer has seen. */
    void sample(double[] times, Stepper.Observer observer, State seen, Checkpoint checkpoint) {
        double end = times[times.length - 1];
        double direction = Math.signum(end - stepper.time());
        List<Piece> pieces = pieces(system, stepper.time(), end);
        show(times, direction, observer);
        State state = seen.and(stepper).and(State.of(logScales)).and(archive -> shown = archive.count(shown));
        checkpoint.once(
                "march",
                seen,
                inside -> inside.repeat("pieces", pieces.size(), state, (k, round) -> {
                    field = fields.apply(pieces.get(k));
                    double limit =
                            direction > 0 ? pieces.get(k).end() : pieces.get(k).start();
                    while (stepper.time() != limit) {
                        rescale();
                        stepper.step(limit);
                        show(times, direction, observer);
                        round.offer();
                    }
                    stepper.restart();
                }));
    }

    /** Returns the system's pieces, in as many parts as it asks for, in the order of the way from one time to another. */
    static List<Piece> pieces(LinearSystem system, double from, double to) {
        List<Piece> pieces = new ArrayList<>();
        for (Piece piece : Piece.between(system, Math.min(from, to), Math.max(from, to))) {
            pieces.addAll(piece.cut(Math.abs(to - from) / system.hints().leastParts()));
        }
        if (to < from) {
            Collections.reverse(pieces);
        }
        return pieces;
    }

    private void show(double[] times, double direction, Stepper.Observer observer) {
        for (; shown < times.length && direction * (times[shown] - stepper.time()) <= 0; shown++) {
            double[] sample = new double[stepper.state().length];
            stepper.stateAt(times[shown], sample);
            observer.see(shown, sample);
        }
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
