package meanfield.experiments.flow;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import meanfield.core.Progress;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.flow.field.ExactField;
import meanfield.flow.law.Ridges;
import meanfield.flow.lipschitz.Amplification;
import meanfield.flow.lipschitz.CovarianceDecay;
import meanfield.flow.lipschitz.LipschitzProfile;
import meanfield.flow.lipschitz.Slice;

/** {@code [lipschitz]}: the exact field's Lipschitz constant through time, and the amplification that it bounds. */
record LipschitzTask(ExactField field, double radius, boolean withAmplification) implements Task {
    static final Keys KEYS = Keys.in("lipschitz", "radius", "amplification");

    static LipschitzTask read(Section table, ExactField field) {
        double radius = table.get("radius", 3).real();
        return table.check(() -> {
            LipschitzProfile.requireSearchable(field, radius);
            return new LipschitzTask(
                    field, radius, table.get("amplification", true).flag());
        });
    }

    @Override
    public void run(Optional<Model> model, Result.Builder result, Progress progress) {
        LipschitzProfile profile = LipschitzProfile.of(field, radius, progress);
        addSeries(profile, result);
        Map<String, Object> entry = Task.node();
        entry.put("integral", profile.integral());
        entry.put("one_sided_integral", profile.oneSidedIntegral());
        if (withAmplification) {
            addAmplification(Amplification.search(field, radius, progress), profile, entry, result);
        }
        entry.put("noise_rate_integral", LipschitzProfile.noiseRateIntegral(field.path()));
        entry.put("assumption_3_4", toNode(profile.decay()));
        entry.put(
                "b",
                profile.slices().stream()
                        .map(slice -> List.of(TargetSettings.rows(slice.entries())))
                        .toList());
        result.entry("lipschitz", entry);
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
        entry.put("log_amplification", found.logNorm());
        entry.put("amplification_start", found.start());
        entry.put("amplification_end", found.end());
        entry.put("amplification_resolved", found.resolved());
        if (!found.resolved()) {
            result.notes(List.of("Some paths between modes were too stiff to follow, so the true amplification may be"
                    + " far above log_amplification. A larger sigma_min eases them."));
        }
        double bound = profile.oneSidedIntegral();
        if (found.logNorm() > bound + 0.01 * (1 + Math.abs(bound))) {
            result.notes(List.of("The amplification exceeds the one-sided integral, because its path meets a steeper"
                    + " field than the search of the box did. Paths can leave the box: raise lipschitz.radius."));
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
