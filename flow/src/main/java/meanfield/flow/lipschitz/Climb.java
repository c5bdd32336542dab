package meanfield.flow.lipschitz;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/**
 * Climbs to a local maximum by a pattern search with a step length for each direction, which needs no derivative and
 * does not mind kinks.
 *
 * @param <S> what an evaluation returns
 * @param visit evaluates at a point, or at the nearest allowed one, given the scale to record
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

        /** Returns the unit directions in which to step from here, one a row. */
        default Matrix compass() {
            return Matrix.identity(point().length);
        }

        /** Returns the length of the first step in one of those directions. */
        default double firstStep(int direction) {
            return scale() / 2;
        }
    }

    /** Returns the eigenvectors of a symmetric matrix as a compass, from the largest eigenvalue down. */
    static Matrix axesOf(Matrix symmetric) {
        Spectrum spectrum = Spectrum.of(symmetric);
        return Matrix.of(
                IntStream.range(0, spectrum.size()).mapToObj(spectrum::vector).toArray(double[][]::new));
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
        double[] steps = new double[start.point().length];
        Arrays.setAll(steps, start::firstStep);
        for (int round = 0; round < MOST_ROUNDS && Vectors.largest(steps) > FINEST * start.scale(); round++) {
            S before = best;
            Matrix compass = before.compass();
            double flat = FLAT * (1 + Math.abs(height.applyAsDouble(before)));
            double change = 0;
            for (int direction = 0; direction < steps.length; direction++) {
                S centre = best;
                for (int sign = 1; sign >= -1 && best == centre; sign -= 2) {
                    double[] x = centre.point().clone();
                    Vectors.addScaled(sign * steps[direction], compass.row(direction), x);
                    S trial = visit.apply(x, start.scale());
                    change = Math.max(change, Math.abs(rise(centre, trial)));
                    best = higher(best, trial);
                }
                steps[direction] *= rise(centre, best) > flat / 4 ? 1.5 : 0.35;
            }
            if (change <= flat) {
                break;
            }
            best = best == before ? best : pressOn(before, best);
        }
        return best;
    }

    /** Repeats a move that helped, twice as far each time, for as long as it helps. */
    private S pressOn(S origin, S reached) {
        double[] x = reached.point().clone();
        Vectors.scale(2, x);
        Vectors.addScaled(-1, origin.point(), x);
        S trial = visit.apply(x, reached.scale());
        return rise(reached, trial) > 0 ? pressOn(origin, trial) : reached;
    }

    private S higher(S incumbent, S trial) {
        return rise(incumbent, trial) > 0 ? trial : incumbent;
    }

    private double rise(S from, S to) {
        return height.applyAsDouble(to) - height.applyAsDouble(from);
    }
}
