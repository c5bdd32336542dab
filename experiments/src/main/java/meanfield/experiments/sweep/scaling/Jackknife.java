package meanfield.experiments.sweep.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import meanfield.experiments.sweep.grid.Axis;
import meanfield.experiments.sweep.grid.Key;

/**
 * The uncertainty of a smooth function of several means, from leaving out each seed with all its runs: for n seeds the
 * variance is (n − 1)/n Σ (θ₍ᵢ₎ − θ̄)². For a single mean that is the usual s²/n.
 *
 * <p>Several keys of seeds are crossed factors. Their variances are added, which counts their interaction twice and so errs
 * on the wide side, and the key with the fewest seeds gives the degrees of freedom.
 */
final class Jackknife {
    private final double[] sums;
    private final int[] counts;

    /** For each key of seeds and each of its values, the means without that seed. */
    private final List<List<double[]>> reduced = new ArrayList<>();

    /** Takes the runs of each mean, all of which have the quantity. */
    Jackknife(List<List<Observation>> groups, String quantity, List<Axis> seeds) {
        sums = groups.stream()
                .mapToDouble(runs ->
                        runs.stream().mapToDouble(run -> value(run, quantity)).sum())
                .toArray();
        counts = groups.stream().mapToInt(List::size).toArray();
        for (Axis axis : seeds) {
            List<String> keys = axis.keys().stream().map(Key::text).toList();
            Map<Object, Part> parts = new LinkedHashMap<>();
            for (int group = 0; group < counts.length; group++) {
                for (Observation run : groups.get(group)) {
                    Part part = parts.computeIfAbsent(
                            keys.stream().map(run.combination().values()::get).toList(), seed -> new Part());
                    part.ownSums[group] += value(run, quantity);
                    part.ownCounts[group]++;
                }
            }
            if (parts.size() > 1) {
                reduced.add(parts.values().stream().map(Part::meansWithout).toList());
            }
        }
    }

    Estimate estimate(ToDoubleFunction<double[]> statistic) {
        double value = statistic.applyAsDouble(new Part().meansWithout());
        double variance = 0;
        int freedom = Integer.MAX_VALUE;
        for (List<double[]> means : reduced) {
            // Measured from the first, so that seeds without any effect give exactly 0.
            double first = statistic.applyAsDouble(means.get(0));
            double[] gaps = means.stream()
                    .mapToDouble(without -> statistic.applyAsDouble(without) - first)
                    .toArray();
            double centre = Arrays.stream(gaps).average().orElseThrow();
            double squares = Arrays.stream(gaps)
                    .map(gap -> (gap - centre) * (gap - centre))
                    .sum();
            variance += squares * (gaps.length - 1) / gaps.length;
            freedom = squares > 0 ? Math.min(freedom, gaps.length - 1) : freedom;
        }
        return variance > 0 && Double.isFinite(variance)
                ? new Estimate(value, Math.sqrt(variance), freedom, 0)
                : new Estimate(value, 0, 0, 0);
    }

    private static double value(Observation run, String quantity) {
        return run.reading(quantity).orElseThrow().value();
    }

    /** What one seed adds to each mean. */
    private final class Part {
        final double[] ownSums = new double[counts.length];
        final int[] ownCounts = new int[counts.length];

        /** A mean that rests on this seed alone is NaN without it, and leaves the estimate with no interval. */
        double[] meansWithout() {
            double[] means = new double[counts.length];
            Arrays.setAll(
                    means,
                    k -> counts[k] == ownCounts[k] ? Double.NaN : (sums[k] - ownSums[k]) / (counts[k] - ownCounts[k]));
            return means;
        }
    }
}
