package meanfield.experiments.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.DotChart;
import meanfield.experiments.report.figure.DotChart.Dot;
import meanfield.experiments.report.figure.Figure;
import meanfield.experiments.report.figure.Markup;
import meanfield.experiments.report.figure.Plot;
import meanfield.experiments.report.figure.Trace;
import meanfield.experiments.sweep.SweepResult;
import meanfield.experiments.sweep.grid.Key;
import meanfield.experiments.sweep.scaling.Estimate;
import meanfield.experiments.sweep.scaling.Mean;
import meanfield.experiments.sweep.scaling.Scaling;

/** The figures of a sweep: means with their error bars against a swept key, and the power laws that fit them. */
final class ScalingPlots {
    private static final int MOST_SETTINGS = 16;
    private static final int LONGEST_LABEL = 32;
    private static final int MOST_CURVES = 10;
    private static final int MOST_COMPARISONS = 4;
    private static final String BOUND = "log_bound_";
    private static final String BARS = "Bars are one standard error over the seeds. ";
    private static final Map<String, String> NAMES = Map.of(
            "log_psi", "‖Ψ‖",
            "log_j", "‖J‖",
            "evaluate.w1", "W_{1}",
            "evaluate.w1_floor", "the floor of W_{1}",
            "evaluate.field_mse", "the field's squared error",
            "train.final_loss", "the final loss",
            "lipschitz.integral", "the Lipschitz integral",
            "lipschitz.one_sided_integral", "the one-sided integral",
            "lipschitz.log_amplification", "the amplification");

    private final SweepResult sweep;
    private final List<Figure> figures = new ArrayList<>();

    ScalingPlots(SweepResult sweep) {
        this.sweep = sweep;
    }

    /** Returns the words for a column, or for the exponential of one that is a logarithm. */
    static String name(String quantity) {
        if (quantity.startsWith(BOUND)) {
            return "the bound " + quantity.substring(BOUND.length());
        }
        return NAMES.getOrDefault(
                quantity, Scaling.isLogarithm(quantity) ? "exp " + quantity : quantity.replace('_', ' '));
    }

    List<Figure> all() {
        List<Scaling> scalings = sweep.mainScalings();
        for (List<Scaling> curves : grouped(scalings, scaling -> List.of(scaling.key(), scaling.quantity()))) {
            String quantity = curves.get(0).quantity();
            if (!quantity.startsWith(BOUND) && !quantity.equals("evaluate.w1_floor")) {
                addLaws(quantity, name(quantity) + " against " + curves.get(0).key(), curves, ScalingPlots::setting);
            }
            if (quantity.equals("function_error")) {
                addConstants(curves);
            } else if (quantity.equals("log_psi")) {
                addComparisons(curves, BOUND, "‖Ψ‖ and its bounds");
            } else if (quantity.equals("evaluate.w1")) {
                addComparisons(curves, "evaluate.w1_floor", "W_{1} and its floor");
            }
        }
        return figures;
    }

    /** Returns the mean of each setting in a row of its own, for keys that give no exponent. */
    Figure settings(String quantity) {
        List<Mean> means = sweep.statistics().means().stream()
                .filter(mean -> mean.quantity().equals(quantity))
                .toList();
        List<Dot> dots =
                means.stream().limit(MOST_SETTINGS).map(ScalingPlots::dot).toList();
        String text = (means.stream().anyMatch(mean -> mean.estimate().hasInterval()) ? BARS : "")
                + (means.size() > dots.size() ? "It shows " + dots.size() + " of " + means.size() + " settings." : "");
        return new DotChart(
                new Caption(quantity + "-by-setting", capitalised(name(quantity)), text.strip()),
                Scaling.isLogarithm(quantity)
                        ? Axis.exp(quantity, name(quantity))
                        : Axis.linear(quantity, name(quantity)),
                dots);
    }

    private static Dot dot(Mean mean) {
        String values = mean.combination().values().values().stream()
                .map(value -> Spelling.toml(value).replace("\"", ""))
                .collect(Collectors.joining(", "));
        // The values of a key often differ only at their ends.
        String label =
                values.length() > LONGEST_LABEL ? "…" + values.substring(values.length() - LONGEST_LABEL) : values;
        return new Dot(
                mean.combination().toString(),
                label.isEmpty() ? "all seeds" : label,
                Colour.nth(0),
                mean.estimate().value(),
                mean.estimate().standardError());
    }

    private static String capitalised(String words) {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }

    /** Sets each curve beside those of other quantities with the same setting. */
    private void addComparisons(List<Scaling> curves, String others, String title) {
        for (Scaling curve : curves.stream().limit(MOST_COMPARISONS).toList()) {
            var together = new ArrayList<>(List.of(curve));
            sweep.mainScalings().stream()
                    .filter(other -> other.quantity().startsWith(others)
                            && other.key().equals(curve.key())
                            && other.fixed().equals(curve.fixed()))
                    .forEach(together::add);
            if (together.size() > 1) {
                addLaws(
                        curve.quantity() + "-compared-" + (curves.indexOf(curve) + 1),
                        title + " against " + curve.key() + (setting(curve).isEmpty() ? "" : ", at " + setting(curve)),
                        together,
                        scaling -> name(scaling.quantity()).replace("the bound ", ""));
            }
        }
    }

    private void addLaws(String file, String title, List<Scaling> curves, Function<Scaling, String> label) {
        Scaling first = curves.get(0);
        boolean logarithm = Scaling.isLogarithm(first.quantity());
        var traces = new ArrayList<Trace>();
        for (int k = 0; k < Math.min(curves.size(), MOST_CURVES); k++) {
            Scaling curve = curves.get(k);
            double[] x = column(curve, curve::x);
            double[] fitted = Arrays.stream(x)
                    .map(at -> curve.logFactor() + curve.exponent().value() * Math.log(at))
                    .map(log -> logarithm ? log : Math.exp(log))
                    .toArray();
            String name = label.apply(curve);
            String words = (name.isEmpty() ? "" : name + ": ") + "exponent "
                    + SweepStory.exponent(curve.exponent().value());
            Colour colour = Colour.nth(k);
            traces.add(Trace.faint("", colour, x, fitted).withKey(("fit " + name).strip()));
            traces.add(points(words, colour, curve, mean -> 1));
            sweep.infiniteWidthConstant(curve).ifPresent(constant -> {
                double power = curve.quantity().equals("function_error") ? -1 : -0.5;
                double[] predicted =
                        Arrays.stream(x).map(m -> constant * Math.pow(m, power)).toArray();
                traces.add(Trace.dashed(curves.size() == 1 ? "infinite width" : "", colour, x, predicted)
                        .withKey(("infinite width " + name).strip()));
            });
        }
        String text = bars(curves) + "Thin lines are the fitted power laws."
                + (curves.stream()
                                .anyMatch(curve ->
                                        sweep.infiniteWidthConstant(curve).isPresent())
                        ? " Dashed ones are the theory of infinite width."
                        : "")
                + (first.quantity().equals("coupling_error")
                                && sweep.infiniteWidthConstant(first).isPresent()
                        ? " The theory predicts the root mean square over seeds, which lies a little above their mean."
                        : "")
                + (curves.size() > MOST_CURVES ? " It shows " + MOST_CURVES + " of " + curves.size() + " curves." : "");
        figures.add(new Plot(
                new Caption(file + "-against-" + first.key(), capitalised(title), text),
                Axis.log(first.key(), first.key()),
                logarithm
                        ? Axis.exp(first.quantity(), name(first.quantity()))
                        : Axis.log(first.quantity(), name(first.quantity())),
                traces));
    }

    private void addConstants(List<Scaling> curves) {
        var traces = new ArrayList<Trace>();
        for (int k = 0; k < Math.min(curves.size(), MOST_CURVES); k++) {
            Scaling curve = curves.get(k);
            Colour colour = Colour.nth(k);
            sweep.infiniteWidthConstant(curve).ifPresent(constant -> {
                traces.add(points(setting(curve).isEmpty() ? "measured" : setting(curve), colour, curve, curve::x));
                traces.add(Trace.dashed(
                                "infinite width: " + Markup.number(constant),
                                colour,
                                column(curve, curve::x),
                                column(curve, mean -> constant))
                        .withKey(("infinite width " + setting(curve)).strip()));
            });
        }
        if (!traces.isEmpty()) {
            figures.add(new Plot(
                    new Caption(
                            "scaled-function-error",
                            "The constant in front of 1/m",
                            bars(curves) + "The dashed line is computed without any network."),
                    Axis.log("network.width", "width m"),
                    Axis.linear("scaled_function_error", "m · function error"),
                    traces));
        }
    }

    private static String bars(List<Scaling> curves) {
        return curves.stream()
                        .flatMap(curve -> curve.means().stream())
                        .anyMatch(mean -> mean.estimate().hasInterval())
                ? BARS
                : "";
    }

    private static Trace points(String label, Colour colour, Scaling curve, ToDoubleFunction<Mean> factor) {
        List<Estimate> means = curve.means().stream()
                .map(mean -> mean.estimate().times(factor.applyAsDouble(mean)))
                .toList();
        return Trace.points(
                        label,
                        colour,
                        column(curve, curve::x),
                        means.stream().mapToDouble(Estimate::value).toArray())
                .withErrorBars(ends(means, -1), ends(means, 1));
    }

    private static double[] ends(List<Estimate> means, int side) {
        return means.stream()
                .mapToDouble(mean -> mean.hasInterval() ? mean.value() + side * mean.standardError() : Double.NaN)
                .toArray();
    }

    private static double[] column(Scaling curve, ToDoubleFunction<Mean> value) {
        return curve.means().stream().mapToDouble(value).toArray();
    }

    /** Returns the values of the other keys, short enough for a legend. */
    private static String setting(Scaling curve) {
        return Spelling.shorten(curve.fixed().values().entrySet().stream()
                .map(entry -> new Key(entry.getKey()).shortName() + " = " + Spelling.toml(entry.getValue()))
                .collect(Collectors.joining(", ")));
    }

    private static List<List<Scaling>> grouped(List<Scaling> scalings, Function<Scaling, Object> by) {
        return List.copyOf(scalings.stream()
                .collect(Collectors.groupingBy(by, LinkedHashMap::new, Collectors.toList()))
                .values());
    }
}
