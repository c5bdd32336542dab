package meanfield.experiments.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.experiments.result.Reading;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.flow.field.ExactField;
import meanfield.flow.law.Ridges;
import meanfield.flow.lipschitz.Amplification;
import meanfield.flow.lipschitz.CovarianceDecay;
import meanfield.flow.lipschitz.LipschitzProfile;
import meanfield.flow.lipschitz.Region;
import meanfield.flow.lipschitz.Slice;

/** {@code [lipschitz]}: the exact field's Lipschitz constant through time, and the amplification that it bounds. */
record LipschitzTask(ExactField field, Region region, boolean withAmplification) implements Task {
    static final Keys KEYS = Keys.in("lipschitz", "radius", "amplification");

    private static final int DRAWS = 100;

    /** A relative difference that the four digits of a summary do not show. */
    private static final double UNSEEN = 1e-4;

    static LipschitzTask read(Section table, ExactField field) {
        return table.check(() -> {
            LipschitzProfile.requireSearchable(field);
            Region region = table.find("radius")
                    .map(radius -> Region.fixed(field.dimension(), radius.real()))
                    .orElseGet(() -> Region.covering(field.target()));
            return new LipschitzTask(
                    field, region, table.get("amplification", true).flag());
        });
    }

    @Override
    public String name() {
        return "lipschitz";
    }

    @Override
    public void run(Optional<Model> model, Result.Builder result, Progress progress) {
        LipschitzProfile profile = LipschitzProfile.of(field, region, progress);
        Map<String, Object> entry = Task.node();
        put(entry, "integral", profile.integral(), profile.integralError());
        put(entry, "one_sided_integral", profile.oneSidedIntegral(), profile.oneSidedIntegralError());
        entry.put("integrals_resolved", profile.resolved());
        if (!profile.resolved()) {
            result.notes(List.of("A border between modes is thinner than a double resolves, so the true integrals are"
                    + " at least those given, and may be far above. A larger sigma_min widens it."));
        }
        if (withAmplification) {
            try {
                addAmplification(Amplification.search(field, region, progress), profile, entry, result);
            } catch (NumericalException failure) {
                result.failed("lipschitz.amplification", failure);
            }
        }
        entry.put("start_radius", region.radius());
        entry.put("region_low", region.low());
        entry.put("region_high", region.high());
        entry.put("noise_rate_integral", LipschitzProfile.noiseRateIntegral(field.path()));
        entry.put("assumption_3_4", toNode(profile.decay()));
        entry.put(
                "b",
                profile.slices().stream()
                        .map(slice -> List.of(TargetSettings.rows(slice.entries())))
                        .toList());
        result.entry("lipschitz", entry);
        addSeries(profile, result);
        noteMassOutside(result);
    }

    private static void put(Map<String, Object> entry, String key, double value, double error) {
        entry.put(key, value);
        entry.put(key + Reading.UNCERTAINTY, error);
    }

    private void addSeries(LipschitzProfile profile, Result.Builder result) {
        BiConsumer<String, ToDoubleFunction<Slice>> series = (name, value) ->
                result.series(name, profile.slices().stream().mapToDouble(value).toArray());
        series.accept("t", Slice::time);
        series.accept("sigma", slice -> field.path().at(slice.time()).noise());
        series.accept("lipschitz", Slice::lipschitz);
        series.accept("one_sided", Slice::oneSided);
        series.accept("lipschitz_integral", slice -> profile.integralTo(slice.time()));
        series.accept("one_sided_integral", slice -> profile.oneSidedIntegralTo(slice.time()));
        series.accept("b_max", Slice::lowerSide);
        series.accept("d_b_max", Slice::upperSide);
        series.accept("off_diagonal", Slice::offDiagonal);
        series.accept("variance_excess", Slice::varianceExcess);
        series.accept("covariance", Slice::covariance);
    }

    private static void addAmplification(
            Amplification found, LipschitzProfile profile, Map<String, Object> entry, Result.Builder result) {
        put(entry, "log_amplification", found.logNorm(), found.error());
        entry.put("amplification_start", found.start());
        entry.put("amplification_end", found.end());
        boolean resolved = found.resolved() && profile.resolved();
        entry.put("amplification_resolved", resolved);
        if (!resolved) {
            result.notes(List.of("Some paths between modes were too stiff to follow, so the truth is at least"
                    + " log_amplification, and may be far above. A larger sigma_min eases them."));
        }
        double bound = profile.oneSidedIntegral();
        double errors = found.error() + profile.oneSidedIntegralError();
        if (found.logNorm() > bound + errors + UNSEEN * (1 + Math.abs(bound))) {
            entry.put("integrals_resolved", false);
            result.notes(
                    List.of(
                            "The amplification exceeds the one-sided integral, because its path meets a steeper"
                                    + " field than the search of the region did. Along that path the integrals are at least those given."));
        }
    }

    /** Only a region that the user has fixed can miss the target. */
    private void noteMassOutside(Result.Builder result) {
        double[] low = region.low();
        double[] high = region.high();
        long outside = Arrays.stream(field.target().draw(DRAWS, new SplittableRandom(1)))
                .filter(y -> IntStream.range(0, y.length).anyMatch(axis -> y[axis] < low[axis] || y[axis] > high[axis]))
                .count();
        if (outside > DRAWS / 5) {
            result.notes(List.of("Much of the target lies outside the box that lipschitz.radius sets, so the integrals"
                    + " do not bound the paths to it. Without that key the search covers the target."));
        }
    }

    private Map<String, Object> toNode(CovarianceDecay decay) {
        Map<String, Object> node = Task.node();
        node.put("t_star", decay.splitTime());
        decay.offDiagonalRate().ifPresent(rate -> node.put("off_diagonal_rate", rate));
        node.put("off_diagonal_constant", decay.offDiagonalConstant());
        decay.varianceRate().ifPresent(rate -> node.put("variance_rate", rate));
        node.put("variance_constant", decay.varianceConstant());
        node.put("covariance_constant", decay.covarianceConstant());
        if (field.target() instanceof Ridges ridges) {
            ridges.covarianceBound().stream()
                    .filter(Double::isFinite)
                    .forEach(bound -> node.put("covariance_bound", bound));
        }
        return node;
    }
}
