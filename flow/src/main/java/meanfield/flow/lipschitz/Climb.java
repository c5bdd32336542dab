package meanfield.flow.lipschitz;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import meanfield.core.kernel.Vectors;

/**
 * Climbs to a local maximum by Hooke and Jeeves's pattern search, which needs no derivative and does not mind kinks.
 *
 * @param <S> what an evaluation returns
 * @param visit evaluates at a point, or at the nearest allowed one, given the length of the step that led there
 * @param height what to maximise
 */
record Climb<S extends Climb.Site>(BiFunction<double[], Double, S> visit, ToDoubleFunction<S> height) {
    /** A climb ends when no step changes the height by this share of 1 + |height|. */
    private static final double FLAT = 1e-4;

    private static final double FINEST = 1e-4;
    private static final int MOST_ROUNDS = 48;

    /** A point at which something has been evaluated. */
    interface Site {
        double[] point();

        /** Returns the distance at which its neighbours were looked at. */
        double scale();
    }

    /** Returns the highest sites that are not each other's neighbours. */
    List<S> starts(List<S> sites, int count) {
        List<S> ranked = new ArrayList<>(sites);
        ranked.sort(Comparator.comparingDouble(height).reversed());
        List<S> starts = new ArrayList<>();
        for (S site : ranked) {
            if (starts.size() < count
                    && Double.isFinite(height.applyAsDouble(site))
                    && starts.stream()
                            .allMatch(start -> Box.distance(start.point(), site.point())
                                    > 1.5 * Math.max(start.scale(), site.scale()))) {
                starts.add(site);
            }
        }
        return starts;
    }

    S from(S start) {
        S best = start;
        double step = start.scale() / 2;
        for (int round = 0; round < MOST_ROUNDS && step > FINEST * start.scale(); round++) {
            S before = best;
            double base = height.applyAsDouble(before);
            double flat = FLAT * (1 + Math.abs(base));
            double change = 0;
            for (int axis = 0; axis < start.point().length; axis++) {
                S centre = best;
                for (int sign = 1; sign >= -1 && best == centre; sign -= 2) {
                    double[] x = centre.point().clone();
                    x[axis] += sign * step;
                    S trial = visit.apply(x, step);
                    change = Math.max(change, Math.abs(height.applyAsDouble(trial) - base));
                    best = higher(best, trial);
                }
            }
            if (change <= flat) {
                break;
            }
            if (height.applyAsDouble(best) - base > flat / 4) {
                best = pressOn(before, best, step);
            } else {
                step /= 3;
            }
        }
        return best;
    }

    /** Repeats a move that helped, twice as far each time, for as long as it helps. */
    private S pressOn(S origin, S reached, double step) {
        double[] x = reached.point().clone();
        Vectors.scale(2, x);
        Vectors.addScaled(-1, origin.point(), x);
        S trial = visit.apply(x, step);
        return higher(reached, trial) == reached ? reached : pressOn(origin, trial, step);
    }

    private S higher(S incumbent, S trial) {
        return height.applyAsDouble(trial) > height.applyAsDouble(incumbent) ? trial : incumbent;
    }
}
