package meanfield.flow.lipschitz;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntFunction;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.flow.field.ExactField;

/**
 * Searches for the start that the flow stretches most.
 *
 * <p>Between modes, the starts that are stretched by e^A form a sheet about e^(−A) thick, which a double soon cannot
 * resolve. Their ends, though, fill the whole gap between the modes, and the flow run backward draws a path onto the
 * sheet. So after a search over starts comes one over ends, begun between neighbouring landmarks, between the ends
 * of neighbouring starts that parted, and between draws from the target.
 */
final class AmplificationSearch {
    private static final String STAGE = "amplification";
    private static final int BISECTIONS = 40;
    private static final int GAPS = 32;
    private static final int CLIMBS = 4;

    /** The climb from the highest start usually wins, and so gets this many budgets. */
    private static final int LEADER_SHARE = 3;

    /** Evaluations of the field after which a path counts as too stiff. */
    private static final long PATH_BUDGET = 100_000;

    /** Those after which a path from an end is handed to the implicit method, which by then is the cheaper. */
    private static final long EXPLICIT_BUDGET = 5000;

    /** A log ‖J‖ from which that method is the cheaper. */
    private static final double STIFF = 3000;

    /** The terms that one climb may sum, and an eighth of what the gaps may. Work, unlike time, is reproducible. */
    private static final double CLIMB_WORK = 5e8;

    /** What an evaluation costs beside the target's own terms. */
    private static final double OVERHEAD_TERMS = 1000;

    private static final double LEAST_CLIMB_BUDGET = 5000;
    private static final int WAVE = 8;

    /** The height of an end whose start is just outside the box; it falls further with the distance. */
    private static final double OUTSIDE = -1e6;

    private final ExactField field;
    private final Region region;
    private final Box box;
    private final Checkpoint checkpoint;
    private final long climbBudget;
    private final List<Visit> visits = new ArrayList<>();
    private volatile boolean lostStart;
    private volatile boolean lostEnd;

    /** An orbit, known by its start or by its end. One that could not be followed has the height −∞. */
    private final class Visit implements Climb.Site {
        final boolean isEnd;
        final double scale;
        final double[] start;
        final double[] end;
        final double height;

        Visit(boolean isEnd, double scale, double[] start, double[] end, double height) {
            this.isEnd = isEnd;
            this.scale = scale;
            this.start = start;
            this.end = end;
            this.height = height;
        }

        double height() {
            return height;
        }

        @Override
        public double[] point() {
            return isEnd ? end : start;
        }

        @Override
        public double scale() {
            return scale;
        }

        /** Over ends, the height has a sharp crest on the border between modes, so steps go across it and along it. */
        @Override
        public Matrix compass() {
            return isEnd ? Climb.axesOf(Matrix.of(field.posterior(1, end).covariance())) : Climb.Site.super.compass();
        }
    }

    AmplificationSearch(ExactField field, Region region, Checkpoint checkpoint) {
        this.region = region;
        this.field = field;
        this.checkpoint = checkpoint;
        climbBudget = (long) Math.max(
                LEAST_CLIMB_BUDGET,
                CLIMB_WORK / (OVERHEAD_TERMS + field.target().termsPerPosterior()));
        int points = field.dimension() == 1 || SliceSearch.isCostly(field) ? 33 : field.dimension() == 2 ? 81 : 125;
        box = new Box(field.dimension(), region.radius(), points);
    }

    Amplification run(Progress progress) {
        progress.report(STAGE, 0);
        List<Visit> scan =
                inParallel(box.points.length, i -> visit(box.points[i], box.spacing, false, new AtomicLong()));
        progress.report(STAGE, 0.3);
        List<Crossings.Segment<Visit>> gaps = crossings(scan, Math::min, 3).best(GAPS);
        crossings(scan, Math::max, 1.05)
                .bisect(SliceSearch.isCostly(field) ? BISECTIONS / 4 : BISECTIONS, (x, scale) -> {
                    visits.add(visit(x, scale, false, new AtomicLong()));
                    return visits.get(visits.size() - 1);
                });
        climb(visits, false);
        progress.report(STAGE, 0.6);
        List<Visit> entered = enterLandmarkGaps();
        if (!gaps.isEmpty() || box.spacing > 2) {
            entered.addAll(enterGaps(gaps));
        }
        if (!entered.isEmpty()) {
            climb(entered, true);
        }
        progress.report(STAGE, 1);
        Visit best = Collections.max(visits, Comparator.comparingDouble(Visit::height));
        if (best.height <= OUTSIDE) {
            throw new NumericalException(
                    "no path of the flow could be followed; raise sigma_min or rescale the target");
        }
        // A start is too stiff only on a border, and the search over ends is the one that covers borders.
        boolean resolved = !lostEnd && (!lostStart || best.isEnd);
        double logNorm = best.height;
        try {
            if (logNorm < STIFF) {
                logNorm = new Orbit(field, best.point(), best.isEnd, new AtomicLong(100 * PATH_BUDGET)).logNorm();
            }
        } catch (NumericalException unconfirmed) {
            resolved = false;
        }
        double error =
                (1 + Math.abs(logNorm)) * (best.height < STIFF ? Orbit.FINE_TOLERANCE : StiffOrbit.GROWTH_TOLERANCE);
        return new Amplification(logNorm, error, best.start, region.uncentred(best.end), resolved);
    }

    /** Ranks the edges by how much further apart their ends are than a multiple of one start's stretch explains. */
    private Crossings<Visit> crossings(List<Visit> scan, DoubleBinaryOperator whichStretch, double multiple) {
        Crossings<Visit> crossings = new Crossings<>((from, to) -> {
            double stretch = multiple * Math.exp(whichStretch.applyAsDouble(from.height, to.height));
            return Math.min(from.height, to.height) <= OUTSIDE
                    ? 0
                    : Box.distance(from.end, to.end) - stretch * Box.distance(from.start, to.start);
        });
        box.edges.forEach(edge -> crossings.add(scan.get(edge[0]), scan.get(edge[1])));
        return crossings;
    }

    /** Along a border, ends a few σ_min apart come from opposite sides of the box. */
    private List<Visit> enterLandmarkGaps() {
        List<double[]> ends = new Corners(field.target().landmarks(), region).gaps(GAPS / 2);
        double scale = 2 * field.path().schedule().sigmaMin();
        return enter(ends.size(), (k, spent) -> visit(ends.get(k), scale, true, spent));
    }

    private List<Visit> enterGaps(List<Crossings.Segment<Visit>> gaps) {
        List<double[]> ends = new ArrayList<>();
        gaps.forEach(gap -> Collections.addAll(ends, gap.from().end, gap.to().end));
        Collections.addAll(ends, field.target().draw(6 * GAPS, new SplittableRandom(1)));
        return enter(ends.size() / 2, (k, spent) -> {
            double[] from = ends.get(2 * k);
            double[] to = ends.get(2 * k + 1);
            return visit(Box.midpoint(from, to), Box.distance(from, to) / 8, true, spent);
        });
    }

    /** Makes numbered visits, a wave at a time, until all are made or their budget is spent. */
    private List<Visit> enter(int count, BiFunction<Integer, AtomicLong, Visit> visit) {
        List<Visit> entered = new ArrayList<>();
        AtomicLong spent = new AtomicLong();
        while (entered.size() < count && spent.get() < 8 * climbBudget) {
            int done = entered.size();
            entered.addAll(inParallel(Math.min(WAVE, count - done), k -> visit.apply(done + k, spent)));
        }
        return entered;
    }

    private void climb(List<Visit> candidates, boolean overEnds) {
        List<Visit> starts = climber(overEnds, 0).starts(candidates, CLIMBS);
        inParallel(starts.size(), k -> {
            long budget = k == 0 ? LEADER_SHARE * climbBudget : climbBudget;
            return climber(overEnds, budget).from(starts.get(k));
        });
    }

    private Climb<Visit> climber(boolean overEnds, long budget) {
        AtomicLong spent = new AtomicLong();
        return new Climb<>(
                (x, scale) -> spent.get() < budget ? visit(x, scale, overEnds, spent) : unknown(x, scale),
                Visit::height);
    }

    private List<Visit> inParallel(int count, IntFunction<Visit> task) {
        Visit[] found = new Visit[count];
        Parallel.forEach(count, Double.POSITIVE_INFINITY, k -> found[k] = task.apply(k));
        Collections.addAll(visits, found);
        return Arrays.asList(found);
    }

    private Visit unknown(double[] point, double scale) {
        return new Visit(false, scale, point, point, Double.NEGATIVE_INFINITY);
    }

    /** Follows one orbit, and adds its evaluations to what has been spent. */
    private Visit visit(double[] x, double scale, boolean isEnd, AtomicLong spent) {
        double[] point = isEnd ? x : box.clamp(x);
        String name = (isEnd ? "orbit to " : "orbit from ") + Arrays.toString(point);
        double[][] found = checkpoint.remember(name, inside -> follow(point, isEnd));
        spent.addAndGet((long) found[0][0]);
        if (found.length == 1) {
            if (isEnd) {
                lostEnd = true;
            } else {
                lostStart = true;
            }
            return unknown(point, scale);
        }
        return new Visit(isEnd, scale, found[1], found[2], found[3][0]);
    }

    /** Returns the number of evaluations and then, unless the orbit is too stiff, its start, end and height. */
    private double[][] follow(double[] point, boolean isEnd) {
        AtomicLong budget = new AtomicLong(PATH_BUDGET);
        try {
            Orbit.Survey orbit = isEnd ? surveyBack(point, budget) : new Orbit(field, point, false, budget).survey();
            double excess = Vectors.largest(orbit.start()) / region.radius();
            double height = excess > 1 ? OUTSIDE * excess : orbit.logNorm();
            return new double[][] {{(double) (PATH_BUDGET - budget.get())}, orbit.start(), orbit.end(), {height}};
        } catch (NumericalException tooStiff) {
            return new double[][] {{(double) (PATH_BUDGET - budget.get())}};
        }
    }

    private Orbit.Survey surveyBack(double[] end, AtomicLong budget) {
        // From a border, log ‖J‖ is about Var(Y) / 2σ².
        double sigma = field.path().schedule().sigmaMin();
        if (Matrix.of(field.posterior(1, end).covariance()).topEigenvalue() < 2 * STIFF * sigma * sigma) {
            AtomicLong share = new AtomicLong(EXPLICIT_BUDGET);
            try {
                return new Orbit(field, end, true, share).survey();
            } catch (NumericalException tooStiff) {
                // The path joins a border later.
            } finally {
                budget.addAndGet(share.get() - EXPLICIT_BUDGET);
            }
        }
        return new StiffOrbit(field, budget).survey(end);
    }
}
