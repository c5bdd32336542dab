package meanfield.experiments.system;

import java.util.List;
import java.util.Map;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.experiments.kind.AnalysisSettings;
import meanfield.experiments.kind.Job;
import meanfield.experiments.kind.Kind;
import meanfield.experiments.kind.TimeSettings;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.propagator.Analysis;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.system.Interpolation;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.TabulatedSystem;

/** Reads {@code kind = "system"}. */
public final class SystemKind implements Kind {
    private static final Map<String, Interpolation> INTERPOLATIONS =
            Map.of("constant", Interpolation.CONSTANT, "linear", Interpolation.LINEAR);

    @Override
    public String name() {
        return "system";
    }

    @Override
    public Keys keys() {
        return Keys.in("system", "example", "interpolation", "period")
                .and(Keys.in("system.at", "time", "D", "H"))
                .and(Keys.in("system", NamedExamples.parameters()))
                .and(Keys.in("time", "start"))
                .and(TimeSettings.KEYS)
                .and(AnalysisSettings.KEYS);
    }

    @Override
    public Job read(Section root) {
        Section table = root.section("system");
        LinearSystem system =
                table.either("example", "at").equals("at") ? readEntries(table) : NamedExamples.read(table);
        Section time = root.section("time");
        TimeGrid grid = TimeSettings.read(time, time.get("start", 0).real());
        time.check(() -> {
            system.requireDefinedOn(grid.start(), grid.end());
            return grid;
        });
        Analysis analysis = AnalysisSettings.read(root.section("analysis"), grid);
        if (!analysis.propagator() && analysis.bounds().isEmpty()) {
            throw root.section("analysis").error("nothing is left to compute; turn the propagator on, or list bounds");
        }
        return new SystemJob(system, grid, analysis);
    }

    private static LinearSystem readEntries(Section table) {
        table.forbid("to a system of [[system.at]] entries", NamedExamples.parameters());
        var builder = TabulatedSystem.builder()
                .interpolation(table.get("interpolation", "constant").choice(INTERPOLATIONS));
        table.find("period").ifPresent(period -> period.check(() -> builder.period(period.real())));
        for (Section entry : table.get("at").sections()) {
            double time = entry.get("time").real();
            Matrix drift = readSquare(entry.get("D"));
            Matrix interaction = readSquare(entry.get("H"));
            entry.check(() -> builder.at(time, drift, interaction));
        }
        return table.check(builder::build);
    }

    private static Matrix readSquare(Setting setting) {
        Matrix matrix =
                setting.isListOfLists() ? setting.matrix() : setting.check(() -> Matrix.diagonal(setting.vector()));
        if (matrix.rows() != matrix.columns()) {
            throw setting.error("is %d by %d; give a square matrix, or a plain list for a diagonal"
                    .formatted(matrix.rows(), matrix.columns()));
        }
        return matrix;
    }

    private record SystemJob(LinearSystem system, TimeGrid grid, Analysis analysis) implements Job {
        @Override
        public String description() {
            return "A linear system of size " + system.size() + ", " + TimeSettings.describe(grid);
        }

        @Override
        public List<String> files() {
            return AnalysisSettings.files(analysis);
        }

        @Override
        public void run(Result.Builder result, Progress progress) {
            result.series("t", grid.times()).analysis(analysis.run(system, grid, progress));
        }
    }
}
