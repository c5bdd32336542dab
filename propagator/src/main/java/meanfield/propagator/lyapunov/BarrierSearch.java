package meanfield.propagator.lyapunov;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.function.QuasiNewton;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.Piece;

/**
 * Looks for the cheapest gauge. It descends on a smoothed cost, lessens the smoothing and descends again, and then
 * halves the cells and repeats, for as long as that pays. Effort is counted in operations and not in seconds, so the
 * result is the same on every machine.
 */
final class BarrierSearch {
    private static final int LEAST_CELLS = 8;

    /** ‖D‖ is averaged over times that step by the golden ratio of a piece, which no period of D keeps in step with. */
    private static final int RATE_SAMPLES = 13;

    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;
    private static final int MOST_LEVELS = 7;
    private static final double MOST_VARIABLES = 2e6;

    /** A mesh is worth starting on only with this many evaluations to spend. */
    private static final int LEAST_EVALUATIONS = 60;

    private static final int MOST_EVALUATIONS_PER_GAP = 150;
    private static final double GAP_RATIO = 4;

    /** A descent ends when a few steps gain less than this part of the gap. */
    private static final double LEAST_GAIN = 0.005;

    /** Past this many operations the tolerance loosens in proportion, since the last digit is not worth seconds. */
    private static final double CHEAP_WORK = 1.5e9;

    /** The search ends when finer cells gain less than this part of 1 + |cost|. */
    private static final double TOLERANCE = 1e-3;

    /** The tolerance of a first pricing, which rules out most gauges that are picked by hand. */
    private static final double ROUGH = 1;

    private final Landscape landscape;
    private final List<Piece> pieces;
    private final double end;
    private final double budget;
    private final Checkpoint checkpoint;
    private int[] counts;
    private double spent;
    private double gap;
    private double gain;
    private boolean refined;
    private boolean finished;
    private Gauged latest;
    private Gauged best;

    /**
     * Searches each landscape on its coarsest mesh and the best of them on finer ones. Returns the gauge of the window
     * with its costs up to each of the ends.
     */
    static Gauged best(
            List<Landscape> landscapes,
            Piece window,
            double[] ends,
            double budget,
            DoubleConsumer progress,
            Checkpoint checkpoint) {
        List<BarrierSearch> searches = landscapes.stream()
                .map(landscape -> new BarrierSearch(landscape, window, budget, checkpoint))
                .toList();
        int chosen = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int k = searches.size() - 1; k >= 0; k--) {
            double cost = searches.get(k).begin(1.0 / searches.size(), least).logBound();
            chosen = cost < least ? k : chosen;
            least = Math.min(least, cost);
            progress.accept(0.5 * (searches.size() - k) / searches.size());
        }
        Landscape landscape = landscapes.get(chosen);
        Gauge found =
                searches.get(chosen).finish(Relaxation.share(progress, 0.5, 1)).gauge();
        return orByHand(
                RateQuadrature.price(landscape, found, RateQuadrature.TOLERANCE, ends), landscape, window, ends);
    }

    /** A search may end on its budget before it has overtaken the gauges of Section 3.3, so those are priced too. */
    private static Gauged orByHand(Gauged found, Landscape landscape, Piece window, double[] ends) {
        if (!landscape.system().isPiecewiseConstant() || landscape.width() == 1) {
            return found;
        }
        Gauged best = found;
        double windows = (ends[ends.length - 1] - window.start()) / window.length();
        for (double factor : new double[] {1, landscape.width() / (landscape.width() - 1.0)}) {
            Gauge gauge = Gauge.following(landscape.system(), window.start(), window.end(), factor);
            if (RateQuadrature.price(landscape, gauge, ROUGH, ends).logBound() - ROUGH * windows < best.logBound()) {
                Gauged byHand = RateQuadrature.price(landscape, gauge, RateQuadrature.TOLERANCE, ends);
                best = byHand.logBound() < best.logBound() ? byHand : best;
            }
        }
        return best;
    }

    /** Refuses at once a system for which even the coarsest mesh exceeds the budget. */
    private BarrierSearch(Landscape landscape, Piece interval, double budget, Checkpoint checkpoint) {
        this.checkpoint = checkpoint;
        this.landscape = landscape;
        this.budget = budget;
        end = interval.end();
        LinearSystem system = landscape.system();
        pieces = Piece.between(system, interval.start(), end);
        double workPerCell = LEAST_EVALUATIONS
                        * 2
                        * landscape.at(pieces.get(0), interval.start()).work()
                + (system.isPiecewiseConstant() ? 0 : RateQuadrature.SAMPLES_PER_CELL * landscape.setUp());
        NotApplicableException.requireWithin(
                Math.max(2, pieces.size()) * workPerCell + pieces.size() * landscape.setUp(),
                budget,
                "operations to optimise a gauge");
        NotApplicableException.requireWithin(
                (double) pieces.size() * landscape.width(), MOST_VARIABLES, "numbers in its gauge");
        double[] rates = pieces.stream().mapToDouble(this::cellsWanted).toArray();
        double room = Math.min(budget / workPerCell / 8, Math.min(4096, MOST_VARIABLES / landscape.width() / 4));
        double shrink = Math.min(1, room / Arrays.stream(rates).sum());
        counts = Arrays.stream(rates)
                .mapToInt(wanted -> (int) Math.max(1, Math.ceil(shrink * wanted - 1e-6)))
                .toArray();
        best = priced(Gauge.zero(interval.start(), end, landscape.width()), 1);
        latest = best;
        finished = landscape.width() == 1;
        gap = Math.min(1e6, 0.25 * Arrays.stream(rates).sum());
    }

    /** Searches on the coarsest mesh within a share of the budget. It gives up once it cannot beat a rival's cost. */
    private Gauged begin(double share, double rival) {
        if (!finished) {
            searchMesh(share * budget, rival, unused -> {});
        }
        return best;
    }

    /** Searches on finer meshes for as long as that pays. */
    private Gauged finish(DoubleConsumer progress) {
        for (int level = 1; level < MOST_LEVELS && !finished; level++) {
            searchMesh(budget, Double.POSITIVE_INFINITY, progress);
        }
        return best;
    }

    private void searchMesh(double limit, double rival, DoubleConsumer progress) {
        SmoothedCost cost = new SmoothedCost(landscape, pieces, counts);
        double cells = Arrays.stream(counts).sum();
        double setUp = landscape.system().isPiecewiseConstant() ? 0 : cells * landscape.setUp();
        double pricing = RateQuadrature.SAMPLES_PER_CELL * (setUp + cost.work() / 4);
        double[][] outcome = checkpoint.remember("mesh", inside -> {
            double[][] rows = descend(cost, limit, rival, progress).toRows();
            rows[0] = new double[] {rows[0][0], spent, gap};
            return rows;
        });
        Gauged found = new Gauged(Gauged.fromRows(outcome).gauge(), outcome[0][0]);
        spent = outcome[0][1] + pricing;
        gap = outcome[0][2];
        gain = latest.logBound() - found.logBound();
        finished = (refined && !(Math.abs(gain) > tolerance() * (1 + Math.abs(found.logBound()))))
                || !Double.isFinite(found.logBound())
                || spent + 2 * (LEAST_EVALUATIONS * cost.work() + pricing) > budget
                || 2 * cells * landscape.width() > MOST_VARIABLES;
        latest = found;
        best = found.logBound() < best.logBound() ? found : best;
        refined = true;
        counts = Arrays.stream(counts).map(count -> 2 * count).toArray();
    }

    /** Lessens the gap until it is small beside the error of the mesh. */
    private Gauged descend(SmoothedCost cost, double limit, double rival, DoubleConsumer progress) {
        double[] variables = cost.variablesOf(latest.gauge());
        while (true) {
            QuasiNewton search = new QuasiNewton(cost.withGap(gap), variables);
            double left = (limit - spent) / cost.work();
            search.descend(LEAST_GAIN * gap, (int) Math.max(10, Math.min(MOST_EVALUATIONS_PER_GAP, left / 2)));
            variables = search.point();
            spent += (search.evaluations() + 1) * cost.work();
            progress.accept(Math.min(1, spent / budget));
            double reached = cost.unsmoothed(variables, gap);
            double scale = 1 + Math.abs(reached);
            double wanted = Math.max(2 * tolerance() * scale, Math.min(0.05 * scale, refined ? gain / 8 : scale));
            if (gap <= wanted || spent > limit || !(reached - 2 * gap < rival)) {
                gap = Math.max(gap, 4 * tolerance() * scale);
                return priced(cost.gaugeOf(variables), scale);
            }
            gap /= GAP_RATIO;
        }
    }

    private double tolerance() {
        return TOLERANCE * Math.max(1, spent / CHEAP_WORK);
    }

    /** Prices a gauge just finely enough to tell what a mesh has gained. */
    private Gauged priced(Gauge gauge, double scale) {
        return RateQuadrature.price(landscape, gauge, TOLERANCE * scale / 2, end);
    }

    /** A gauge follows D, so it takes a cell for each unit of ∫‖D‖ at first. */
    private double cellsWanted(Piece piece) {
        LinearSystem system = landscape.system();
        double rate = IntStream.range(0, system.isPiecewiseConstant() ? 1 : RATE_SAMPLES)
                .mapToObj(k -> system.d(piece.inside(piece.start() + (0.5 + k * GOLDEN) % 1 * piece.length())))
                .mapToDouble(d -> Matrix.wrap(d.rows(), d.blockSize(), d.data()).rowSumNorm())
                .average()
                .orElseThrow();
        return piece.length()
                * Math.max(rate, LEAST_CELLS / (end - pieces.get(0).start()));
    }
}
