package meanfield.experiments.sweep.scaling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import meanfield.experiments.result.Reading;
import meanfield.experiments.sweep.grid.Axis;
import meanfield.experiments.sweep.grid.Combination;
import org.hipparchus.util.MathArrays;

/** The means of a sweep's runs over their seeds, and how those scale with each key that takes positive numbers. */
public final class Statistics {
    private final List<Axis> seeds;
    private final Map<Combination, List<Observation>> groups;
    private final List<Mean> means = new ArrayList<>();
    private final List<Curve> curves = new ArrayList<>();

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

    public List<Curve> curves() {
        return List.copyOf(curves);
    }

    /** Returns the fits, but for a quantity whose known means are not all positive. */
    public List<Scaling> scalings() {
        return curves.stream().flatMap(curve -> curve.scaling().stream()).toList();
    }

    /** A bound that has a value for some seeds only has no mean, since one over those seeds would flatter it. */
    private void average(Combination combination, List<Observation> runs) {
        for (String column : runs.get(0).values().keySet()) {
            String quantity = Reading.quantityOf(column);
            boolean superseded =
                    !column.equals(quantity) && runs.get(0).values().containsKey(quantity);
            List<Reading> readings =
                    runs.stream().flatMap(run -> run.reading(quantity).stream()).toList();
            if (!quantity.equals("t") && !Reading.isError(quantity) && !superseded && readings.size() == runs.size()) {
                var stated = StatedErrors.of(List.of(runs), quantity, new double[] {1});
                Estimate mean = stated.addedTo(
                        new Jackknife(List.of(runs), quantity, seeds).estimate(only -> only[0]), resamples(quantity));
                double error = stated.sampling() + stated.numerical();
                boolean nearZero = error > 0 && mean.value() <= 2 * error && !Scaling.isLogarithm(quantity);
                boolean atLeast = readings.stream().anyMatch(Reading::atLeast);
                means.add(new Mean(combination, quantity, runs.size(), mean, atLeast, nearZero));
            }
        }
    }

    private boolean resamples(String quantity) {
        return seeds.stream()
                .anyMatch(axis -> axis.has(StatedErrors.seedKey(quantity))
                        && axis.values().size() > 1);
    }

    private void fitAlong(Axis axis) {
        String key = axis.leader();
        means.stream()
                .filter(mean -> mean.combination().values().get(key) instanceof Number x && x.doubleValue() > 0)
                .collect(Collectors.groupingBy(
                        mean -> Map.entry(mean.combination().without(List.of(axis)), mean.quantity()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((curve, unsorted) -> {
                    List<Mean> points = unsorted.stream()
                            .sorted(Comparator.comparingDouble(
                                    mean -> mean.at(key).doubleValue()))
                            .toList();
                    String quantity = curve.getValue();
                    curves.add(new Curve(
                            key, quantity, curve.getKey(), points, scaling(key, quantity, curve.getKey(), points)));
                });
    }

    private Optional<Scaling> scaling(String key, String quantity, Combination fixed, List<Mean> all) {
        List<Mean> points =
                all.stream().filter(mean -> !mean.atLeast() && !mean.nearZero()).toList();
        double[] x = column(points, mean -> mean.at(key).doubleValue());
        double[] logY = column(points, mean -> log(mean, mean.estimate().value()));
        if (x.length < 2 || !Arrays.stream(logY).allMatch(Double::isFinite)) {
            return Optional.empty();
        }
        var laws = new Laws(x, logY, column(points, mean -> mean.estimate().halfWidth() * logSlope(mean)));
        Law law = laws.law();
        Fit power = fit(points, false, Arrays.stream(x).map(Math::log).toArray(), logY);
        boolean exponential = law == Law.EXPONENTIAL || (law == Law.NEITHER && laws.isNearerAnExponential());
        Fit fit = exponential ? fit(points, true, x, logY) : power;
        return Optional.of(new Scaling(key, quantity, fixed, points, law, fit, power))
                .filter(scaling -> Double.isFinite(fit.logFactor())
                        && Double.isFinite(fit.lastSlope().value())
                        && Double.isFinite(power.lastSlope().value()));
    }

    private Fit fit(List<Mean> points, boolean exponential, double[] u, double[] logY) {
        Estimate slope = slope(points, u, 0);
        return new Fit(exponential, slope, mean(logY) - slope.value() * mean(u), slope(points, u, u.length - 2));
    }

    /** Returns the slope of least squares for log y against u, through the points from the first on. */
    private Estimate slope(List<Mean> points, double[] u, int first) {
        String quantity = points.get(0).quantity();
        List<List<Observation>> runs = points.stream()
                .map(mean -> Objects.requireNonNull(groups.get(mean.combination())))
                .toList();
        double centre = mean(Arrays.copyOfRange(u, first, u.length));
        double[] gaps = each(points, k -> k < first ? 0 : u[k] - centre);
        double squares = MathArrays.linearCombination(gaps, gaps);
        Estimate overSeeds = new Jackknife(runs, quantity, seeds)
                .estimate(y ->
                        MathArrays.linearCombination(gaps, each(points, k -> log(points.get(k), y[k]))) / squares);
        return StatedErrors.of(runs, quantity, each(points, k -> gaps[k] / squares * logSlope(points.get(k))))
                .addedTo(overSeeds, resamples(quantity));
    }

    /**
     * Returns log y for a value of a mean. An unbiased estimate may fall to 0 or below when a seed is left out, and the
     * tangent at the whole mean then takes the place of the logarithm.
     */
    private static double log(Mean mean, double value) {
        if (Scaling.isLogarithm(mean.quantity())) {
            return value;
        }
        double whole = mean.estimate().value();
        return value > 0 ? Math.log(value) : Math.log(whole) + (value - whole) / whole;
    }

    /** Returns the derivative of log y by the mean. */
    private static double logSlope(Mean mean) {
        return Scaling.isLogarithm(mean.quantity()) ? 1 : 1 / mean.estimate().value();
    }

    private static double[] column(List<Mean> points, ToDoubleFunction<Mean> value) {
        return points.stream().mapToDouble(value).toArray();
    }

    private static double[] each(List<Mean> points, IntToDoubleFunction value) {
        return IntStream.range(0, points.size()).mapToDouble(value).toArray();
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }
}
