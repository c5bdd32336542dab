package meanfield.experiments.network;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.experiments.kind.AnalysisSettings;
import meanfield.experiments.kind.Job;
import meanfield.experiments.kind.TimeSettings;
import meanfield.experiments.result.AnalysisFormat;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.experiments.table.Csv;
import meanfield.particles.InfiniteWidth;
import meanfield.particles.Model;
import meanfield.particles.Uncertainty;
import meanfield.particles.infinite.BlockAnalysis;
import meanfield.particles.infinite.HarmonicBlock;
import meanfield.propagator.Analysis;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.Norms;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bounds;

/**
 * Runs {@code width = "infinite"}: the limit, the scaled errors, and the analysis by harmonic blocks.
 *
 * @param accuracy the error for which the width needed is reported
 */
record InfiniteWidthJob(Model model, TimeGrid grid, Analysis analysis, double accuracy) implements Job {
    static final Keys KEYS = Keys.in("analysis", "accuracy");

    private static final String GAUGE_OVERLAPS_FILE = "gauge_overlaps.csv";

    private static final List<Map.Entry<String, Function<InfiniteWidth, double[]>>> SERIES = List.of(
            Map.entry("mean_field_loss", InfiniteWidth::meanFieldLoss),
            Map.entry("scaled_function_error", InfiniteWidth::scaledFunctionError),
            Map.entry("scaled_coupling_error", InfiniteWidth::scaledCouplingError));

    static boolean isAskedFor(Setting width) {
        return width.isText()
                && !width.choice(List.of("infinite"), "a whole number without quotes")
                        .isEmpty();
    }

    static InfiniteWidthJob read(Section root, Model model) {
        Section network = root.section("network");
        TimeGrid grid = TimeSettings.read(root.section("time"), 0);
        InfiniteWidth.obstacle(model, grid).ifPresent(reason -> {
            throw network.get("width").error("has no theory here, because " + reason + "; give a number of neurons");
        });
        // Nothing is drawn, but a file may keep its seed when only the width is changed.
        network.find("seed").ifPresent(seed -> seed.whole(Long.MIN_VALUE, Long.MAX_VALUE));
        root.forbid("to an infinite width, which runs no network", "training", "measure");
        Section meanField = root.section("mean_field");
        meanField.forbid("to an infinite width", "width", "neurons");
        Setting method = meanField.get("method", "exact");
        if (!method.choice(LimitSettings.METHODS).equals("exact")) {
            throw method.error("an infinite width needs \"exact\"");
        }
        Analysis analysis = AnalysisSettings.read(root.section("analysis"), grid);
        Setting accuracy = root.section("analysis").get("accuracy", 0.01);
        if (accuracy.real() < 1e-100) {
            throw accuracy.error("must be positive, and at least 1e-100");
        }
        return new InfiniteWidthJob(model, grid, analysis, accuracy.real());
    }

    @Override
    public String description() {
        return "A network of infinite width on the sphere in dimension " + model.dimension() + ", "
                + TimeSettings.describe(grid);
    }

    @Override
    public List<String> files() {
        boolean gauged =
                analysis.bounds().contains(Bounds.DIAGONAL) || analysis.bounds().contains(Bounds.DELOCALISED);
        return Stream.concat(
                        AnalysisSettings.files(analysis).stream(),
                        gauged ? Stream.of(GAUGE_OVERLAPS_FILE) : Stream.empty())
                .toList();
    }

    @Override
    public void run(Result.Builder result, Progress progress) {
        InfiniteWidth run = InfiniteWidth.run(model, grid, progress);
        InfiniteWidth coarser = run.coarser();
        var needed = new LinkedHashMap<String, Object>();
        needed.put("accuracy", accuracy);
        putWidth(
                needed, "function_error", run.widthForFunctionError(accuracy), coarser.widthForFunctionError(accuracy));
        putWidth(
                needed, "coupling_error", run.widthForCouplingError(accuracy), coarser.widthForCouplingError(accuracy));
        result.series("t", run.times());
        SERIES.forEach(series -> {
            double[] values = series.getValue().apply(run);
            result.series(series.getKey(), values);
            addUncertainty(result, series.getKey(), values, series.getValue().apply(coarser));
        });
        result.entry("width_needed", needed).notes(run.notes());
        if (analysis.propagator() || !analysis.bounds().isEmpty()) {
            BlockAnalysis found = run.analyse(analysis);
            result.analysis(found.whole())
                    .entry(
                            "blocks",
                            run.blocks().stream()
                                    .map(block -> entry(block, found.blocks().get(block.degree())))
                                    .toList());
            found.gaugeOverlaps().ifPresent(overlaps -> result.table(GAUGE_OVERLAPS_FILE, table(overlaps)));
            found.whole().norms().filter(norms -> !run.isLimitResolved()).ifPresent(norms -> {
                Norms other = coarser.analyse(Analysis.of()).whole().norms().orElseThrow();
                addUncertainty(result, "log_j", norms.logJ(), other.logJ());
                addUncertainty(result, "log_psi", norms.logPsi(), other.logPsi());
            });
        }
    }

    private static Csv table(Matrix overlaps) {
        return new Csv(
                IntStream.range(0, overlaps.columns())
                        .mapToObj(column -> column == 0 ? "t" : "overlap_" + (column - 1))
                        .toList(),
                overlaps);
    }

    private static void addUncertainty(Result.Builder result, String name, double[] values, double[] coarser) {
        Uncertainty.between(values, coarser).ifPresent(errors -> result.series(name + "_uncertainty", errors));
    }

    private static void putWidth(Map<String, Object> needed, String name, double width, double coarser) {
        needed.put(name, width);
        Uncertainty.between(new double[] {width}, new double[] {coarser})
                .ifPresent(error -> needed.put(name + "_uncertainty", error[0]));
    }

    private static Map<String, Object> entry(HarmonicBlock block, AnalysisResult found) {
        var entry = new LinkedHashMap<String, Object>();
        entry.put("degree", block.degree());
        entry.put("log_multiplicity", block.logMultiplicity());
        entry.put("rank", block.rank());
        found.norms().ifPresent(norms -> {
            entry.put("log_j", norms.logJ());
            entry.put("log_psi", norms.logPsi());
        });
        entry.put("bounds", AnalysisFormat.bounds(found.bounds()));
        return entry;
    }
}
