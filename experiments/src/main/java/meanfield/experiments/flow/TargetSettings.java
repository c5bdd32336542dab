package meanfield.experiments.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Standardization;
import meanfield.core.linear.Matrix;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.experiments.settings.TableKeys;
import meanfield.experiments.table.Table;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Ridge;
import meanfield.flow.law.Ridges;
import meanfield.flow.law.Samples;
import meanfield.flow.law.Target;
import meanfield.flow.law.Uniform;

/**
 * The table {@code [target]}.
 *
 * @param kind the key that gave it
 */
record TargetSettings(String kind, Target target, List<Column> columns) {
    static final Keys KEYS = Keys.in("target.mixture", "weight", "mean", "covariance")
            .and(Keys.in("target.uniform", "low", "high"))
            .and(Keys.in("target.ridges", "shape", "amplitude", "direction", "shift"))
            .and(Keys.in("target", "samples", "standardize"))
            .and(TableKeys.ofSamples("target"));

    private static final Map<String, Ridge.Shape> SHAPES =
            Map.of("cos", Ridge.Shape.COS, "logcosh", Ridge.Shape.LOGCOSH);

    /** Reads the target. With a loaded model, it must fit the model and is put into the model's units. */
    static TargetSettings read(Section table, Optional<Model> loaded) {
        List<String> given = Stream.of("mixture", "uniform", "ridges", "samples")
                .filter(table::has)
                .toList();
        if (given.size() != 1) {
            throw table.error("give exactly one of mixture, uniform, ridges and samples"
                    + (given.isEmpty() ? "" : ", not " + String.join(" and ", given)));
        }
        String kind = given.get(0);
        Setting setting = table.get(kind);
        if (kind.equals("samples")) {
            return readSamples(table, loaded);
        }
        table.forbid("to a target other than samples", "standardize");
        TableKeys.forbid(table, "to a target other than samples");
        Target target = switch (kind) {
            case "mixture" -> readMixture(setting);
            case "uniform" -> readUniform(setting.section());
            default -> readRidges(setting);
        };
        loaded.ifPresent(model -> requireDimension(setting, target.dimension(), model));
        if (loaded.stream().flatMap(model -> model.columns().stream()).anyMatch(Column::isScaled)) {
            throw setting.error("the model was trained on a standardized table; compare it with samples");
        }
        return new TargetSettings(kind, target, Column.numbered(target.dimension()));
    }

    static double[][] rows(Matrix matrix) {
        return IntStream.range(0, matrix.rows()).mapToObj(matrix::row).toArray(double[][]::new);
    }

    private static Target readMixture(Setting setting) {
        List<Section> entries = setting.sections();
        double[] weights = entries.stream()
                .mapToDouble(entry -> entry.get("weight", 1).real())
                .toArray();
        List<Gaussian> components = entries.stream()
                .map(entry -> entry.check(() -> new Gaussian(
                        entry.get("mean").vector(), rows(entry.get("covariance").matrix()))))
                .toList();
        return setting.check(() -> new Mixture(weights, components));
    }

    private static Target readUniform(Section box) {
        return box.check(
                () -> new Uniform(box.get("low").vector(), box.get("high").vector()));
    }

    private static Target readRidges(Setting setting) {
        List<Ridge> ridges = setting.sections().stream()
                .map(entry -> new Ridge(
                        entry.get("shape").choice(SHAPES),
                        entry.get("amplitude").real(),
                        entry.get("direction").vector(),
                        entry.get("shift", 0).real()))
                .toList();
        return setting.check(() -> new Ridges(ridges));
    }

    private static TargetSettings readSamples(Section target, Optional<Model> loaded) {
        Setting file = target.get("samples");
        Table table = file.samples();
        List<Column> plain = Column.of(table);
        List<Column> columns;
        if (loaded.isPresent()) {
            columns = loaded.get().columns();
            requireSameCategories(file, table, plain, columns);
            requireDimension(file, plain.size(), loaded.get());
            boolean scaled = columns.stream().anyMatch(Column::isScaled);
            Setting standardize = target.get("standardize", scaled);
            if (standardize.flag() != scaled) {
                throw standardize.error("the model was trained the other way, and its units apply; remove this key");
            }
            requireSameOrder(file, plain, columns);
        } else {
            Setting standardize = target.get("standardize", false);
            columns = standardize.flag() ? standardized(standardize, table, plain) : plain;
        }
        double[][] rows = rows(table.values());
        for (double[] row : rows) {
            Arrays.setAll(
                    row,
                    j -> (row[j] - columns.get(j).centre()) / columns.get(j).scale());
        }
        return new TargetSettings("samples", file.check(() -> new Samples(rows)), columns);
    }

    /** A constant column is only centred. */
    private static List<Column> standardized(Setting standardize, Table table, List<Column> plain) {
        TableKeys.noteConstantColumns(standardize, table);
        Matrix byColumn = table.values().transpose();
        return IntStream.range(0, plain.size())
                .mapToObj(j -> {
                    Standardization units = Standardization.of(byColumn.row(j));
                    return new Column(plain.get(j).name(), units.mean(), units.deviation() > 0 ? units.deviation() : 1);
                })
                .toList();
    }

    private static void requireSameCategories(Setting file, Table table, List<Column> given, List<Column> trained) {
        List<String> names = trained.stream().map(Column::name).toList();
        for (int j = 0; j < given.size(); j++) {
            if (table.isIndicator(j) && !names.contains(given.get(j).name())) {
                throw file.error("has " + given.get(j).name() + ", which is not among the model's columns, " + names);
            }
        }
    }

    private static void requireDimension(Setting setting, int dimension, Model model) {
        if (dimension != model.network().dimension()) {
            throw setting.error("has dimension %d and the model has %d; give the target that it was trained for"
                    .formatted(dimension, model.network().dimension()));
        }
    }

    private static void requireSameOrder(Setting file, List<Column> given, List<Column> trained) {
        List<String> names = trained.stream().map(Column::name).toList();
        for (int j = 0; j < given.size(); j++) {
            String name = given.get(j).name();
            if (names.contains(name) && !names.get(j).equals(name)) {
                throw file.error("has " + name + " as column " + (j + 1) + "; give the model's order, " + names);
            }
        }
    }
}
