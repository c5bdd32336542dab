package meanfield.experiments.sweep.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import meanfield.experiments.sweep.grid.Axis;
import meanfield.experiments.sweep.grid.Combination;
import org.hipparchus.util.MathArrays;

/** The means of a sweep's runs over their seeds, and how those scale with each key that takes positive numbers. */
public final class Statistics {
    private final List<Axis> seeds;
    private final Map<Combination, List<Observation>> groups;
    private final List<Mean> means = new ArrayList<>();
    private final List<Scaling> scalings = new ArrayList<>();

    /** Takes the runs that have a result. */
    public Statistics(List<Axis> axes, List<Observation> runs) {
        seeds = axes.stream().filter(Axis::isSeed).toList();
        groups = runs.stream()
                .collect(Collectors.groupingBy(
                        run -> run.combination().without(seeds), LinkedHashMap::new, Collectors.toList()));
        groups.forEach(this::average);
        axes.stream().filter(axis -> !axis.isSeed()).forEach(this::fitAlong);
    }

    public List<Mean> means() {
        return List.copyOf(means);
    }

    /** Returns the fits, but for a quantity whose means are not all positive. */
    public List<Scaling> scalings() {
        return List.copyOf(scalings);
    }

    /** A bound that holds for some seeds only has no mean, since one over those seeds would flatter it. */
    private void average(Combination combination, List<Observation> runs) {
        for (String quantity : runs.get(0).values().keySet()) {
            if (!quantity.equals("t")
                    && !quantity.endsWith("_standard_error")
                    && runs.stream().allMatch(run -> run.values().containsKey(quantity))) {
                Estimate mean = new Jackknife(List.of(runs), quantity, seeds).estimate(only -> only[0]);
                means.add(new Mean(combination, quantity, runs.size(), mean));
            }
        }
    }

    private void fitAlong(Axis axis) {
        String key = axis.leader();
        means.stream()
                .filter(mean -> mean.combination().values().get(key) instanceof Number x && x.doubleValue() > 0)
                .collect(Collectors.groupingBy(
                        mean -> Map.entry(mean.combination().without(List.of(axis)), mean.quantity()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((curve, points) ->
                        fit(key, curve.getValue(), curve.getKey(), points).ifPresent(scalings::add));
    }

    private Optional<Scaling> fit(String key, String quantity, Combination fixed, List<Mean> unsorted) {
        List<Mean> points = unsorted.stream()
                .sorted(Comparator.comparingDouble(mean -> Scaling.x(key, mean)))
                .toList();
        double[] y =
                points.stream().mapToDouble(mean -> mean.estimate().value()).toArray();
        if (y.length < 2) {
            return Optional.empty();
        }
        double[] logX = points.stream()
                .mapToDouble(mean -> Math.log(Scaling.x(key, mean)))
                .toArray();
        List<List<Observation>> runs = points.stream()
                .map(mean -> Objects.requireNonNull(groups.get(mean.combination())))
                .toList();
        var jackknife = new Jackknife(runs, quantity, seeds);
        Estimate exponent = jackknife.estimate(slope(logX, 0, quantity));
        Estimate last = jackknife.estimate(slope(logX, logX.length - 2, quantity));
        double logFactor = mean(logs(y, quantity)) - exponent.value() * mean(logX);
        return Optional.of(new Scaling(key, quantity, fixed, points, exponent, logFactor, last))
                .filter(scaling -> Double.isFinite(logFactor) && Double.isFinite(last.value()));
    }

    /** Returns the slope of least squares through the points from the first on, as a function of all the means. */
    private static ToDoubleFunction<double[]> slope(double[] logX, int first, String quantity) {
        double centre = mean(Arrays.copyOfRange(logX, first, logX.length));
        double[] gaps = IntStream.range(0, logX.length)
                .mapToDouble(k -> k < first ? 0 : logX[k] - centre)
                .toArray();
        double squares = MathArrays.linearCombination(gaps, gaps);
        return y -> MathArrays.linearCombination(gaps, logs(y, quantity)) / squares;
    }

    private static double[] logs(double[] means, String quantity) {
        return Scaling.isLogarithm(quantity)
                ? means
                : Arrays.stream(means).map(Math::log).toArray();
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }
}
