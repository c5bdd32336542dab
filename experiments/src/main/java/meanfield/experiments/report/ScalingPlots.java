package meanfield.experiments.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import meanfield.experiments.result.Reading;
import meanfield.experiments.sweep.SweepResult;
import meanfield.experiments.sweep.grid.Key;
import meanfield.experiments.sweep.scaling.Curve;
import meanfield.experiments.sweep.scaling.Law;
import meanfield.experiments.sweep.scaling.Mean;
import meanfield.experiments.sweep.scaling.Scaling;

/** The figures of a sweep: means with their error bars against a swept key, and the laws that fit them. */
final class ScalingPlots {
    private static final int MOST_SETTINGS = 16;
    private static final int LONGEST_LABEL = 32;
    private static final int MOST_CURVES = 10;
    private static final int MOST_COMPARISONS = 4;
    private static final String PSI = "log_psi";
    private static final String BOUND = "log_bound_";
    private static final String BARS = "Bars are one standard error. ";
    private static final int POINTS_OF_A_FIT = 33;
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
        List<Curve> all = sweep.mainCurves();
        for (List<Curve> curves : grouped(all, curve -> List.of(curve.key(), curve.quantity()))) {
            String quantity = curves.get(0).quantity();
            if (!quantity.startsWith(BOUND) && !quantity.equals("evaluate.w1_floor")) {
                addLaws(curves);
            }
            if (quantity.equals("function_error")) {
                addConstants(curves);
            }
        }
        compare(
                all,
                quantity -> quantity.equals(PSI) || quantity.startsWith(BOUND),
                (curves, number) -> addNorms(number, curves));
        compare(
                all,
                quantity -> quantity.startsWith("evaluate.w1"),
                (curves, number) -> addComparison("evaluate.w1-compared-" + number, "W_{1} and its floor", curves));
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
                mean.combination().toString(), label.isEmpty() ? "all seeds" : label, Colour.nth(0), mean.reading());
    }

    private static String capitalised(String words) {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }

    /** Draws the curves of some quantities that have a key and a setting in common, for the first settings of each key. */
    private static void compare(List<Curve> all, Predicate<String> quantities, ObjIntConsumer<List<Curve>> draw) {
        List<Curve> chosen =
                all.stream().filter(curve -> quantities.test(curve.quantity())).toList();
        for (List<Curve> alongKey : grouped(chosen, Curve::key)) {
            List<List<Curve>> settings = grouped(alongKey, Curve::fixed);
            for (int k = 0; k < Math.min(settings.size(), MOST_COMPARISONS); k++) {
                List<Curve> curves = settings.get(k);
                if (curves.size() > 1 || curves.get(0).quantity().startsWith(BOUND)) {
                    draw.accept(curves, k + 1);
                }
            }
        }
    }

    /** Bounds that are far above the truth flatten it, so the others get a second figure. */
    private void addNorms(int number, List<Curve> curves) {
        boolean truth = curves.get(0).quantity().equals(PSI);
        addComparison(PSI + "-compared-" + number, truth ? "‖Ψ‖ and its bounds" : "The bounds", curves);
        double ceiling = PropagatorStory.FLATTENING * Math.max(1, highest(curves.get(0)));
        List<Curve> near =
                curves.stream().filter(curve -> highest(curve) <= ceiling).toList();
        if (truth && near.size() > 1 && near.size() < curves.size()) {
            addComparison(PSI + "-nearest-" + number, "‖Ψ‖ and the bounds near it", near);
        }
    }

    private static double highest(Curve curve) {
        return Arrays.stream(column(curve, mean -> mean.estimate().value()))
                .max()
                .orElseThrow();
    }

    /** A fitted line of a bound could dip below the truth, and that of the truth rise above a bound, so none is drawn. */
    private void addComparison(String file, String title, List<Curve> curves) {
        Curve first = curves.get(0);
        double[] everyX = curves.stream()
                .flatMapToDouble(curve -> Arrays.stream(column(curve, curve::x)))
                .distinct()
                .sorted()
                .toArray();
        var lines = new ArrayList<Trace>();
        var points = new ArrayList<Trace>();
        for (Curve curve : curves) {
            String quantity = curve.quantity();
            String bound = quantity.replace(BOUND, "");
            String name = quantity.startsWith(BOUND) ? SavedBound.nameOf(bound) : name(quantity);
            Colour colour = quantity.startsWith(BOUND)
                    ? SavedBound.colourOf(bound)
                    : curve.equals(first) ? Colour.BLACK : Colour.GREY;
            lines.add(joined(name, colour, curve, everyX));
            points.add(points(label(name, curve), colour, curve, mean -> 1));
        }
        figures.add(new Plot(
                new Caption(
                        file + "-against-" + first.key(),
                        title + " against " + first.key() + (setting(first).isEmpty() ? "" : ", at " + setting(first)),
                        bars(curves) + "Lines join the means."),
                Axis.log(first.key(), first.key()),
                Scaling.isLogarithm(first.quantity()) ? Axis.exp(PSI, "norm") : axis(first.quantity()),
                Stream.concat(lines.stream(), points.stream()).toList()));
    }

    private void addLaws(List<Curve> curves) {
        Curve first = curves.get(0);
        var traces = new ArrayList<Trace>();
        boolean fitted = false;
        for (int k = 0; k < Math.min(curves.size(), MOST_CURVES); k++) {
            Curve curve = curves.get(k);
            double[] x = column(curve, curve::x);
            String name = setting(curve);
            Colour colour = Colour.nth(k);
            // The Lipschitz integrals are bounds too.
            Optional<Scaling> law = curve.scaling()
                    .filter(scaling ->
                            scaling.law() != Law.NEITHER && !curve.quantity().endsWith("integral"));
            fitted |= law.isPresent();
            law.ifPresent(scaling -> traces.add(fitted(name, colour, scaling)));
            traces.add(points(label(name, curve), colour, curve, mean -> 1));
            constant(curve).ifPresent(constant -> {
                double power = curve.quantity().equals("function_error") ? -1 : -0.5;
                double[] predicted = Arrays.stream(x)
                        .map(m -> constant.value() * Math.pow(m, power))
                        .toArray();
                traces.add(Trace.dashed(curves.size() == 1 ? "infinite width" : "", colour, x, predicted)
                        .withKey(("infinite width " + name).strip()));
            });
        }
        boolean theory = curves.stream().anyMatch(curve -> constant(curve).isPresent());
        String text = bars(curves)
                + (fitted ? "Thin lines are the laws that fit. " : "")
                + (theory ? "Dashed lines are the theory of infinite width. " : "")
                + (theory && first.quantity().equals("coupling_error")
                        ? "The theory predicts the root mean square over seeds, which lies a little above their mean. "
                        : "")
                + (curves.size() > MOST_CURVES ? "It shows " + MOST_CURVES + " of " + curves.size() + " curves." : "");
        figures.add(new Plot(
                new Caption(
                        first.quantity() + "-against-" + first.key(),
                        capitalised(name(first.quantity())) + " against " + first.key(),
                        text.strip()),
                Axis.log(first.key(), first.key()),
                axis(first.quantity()),
                traces));
    }

    private void addConstants(List<Curve> curves) {
        var traces = new ArrayList<Trace>();
        for (int k = 0; k < Math.min(curves.size(), MOST_CURVES); k++) {
            Curve curve = curves.get(k);
            Colour colour = Colour.nth(k);
            constant(curve).ifPresent(constant -> {
                traces.add(points(setting(curve).isEmpty() ? "measured" : setting(curve), colour, curve, curve::x));
                traces.add(Trace.dashed(
                                "infinite width: " + Markup.number(constant),
                                colour,
                                column(curve, curve::x),
                                column(curve, mean -> constant.value()))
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

    private Optional<Reading> constant(Curve curve) {
        return sweep.infiniteWidthConstant(curve.key(), curve.quantity(), curve.fixed());
    }

    private static Axis axis(String quantity) {
        return Scaling.isLogarithm(quantity) ? Axis.exp(quantity, name(quantity)) : Axis.log(quantity, name(quantity));
    }

    /** Returns a curve's name with its law, for the legend. */
    private static String label(String name, Curve curve) {
        return Stream.concat(
                        Stream.of(name).filter(words -> !words.isEmpty()),
                        curve.scaling().stream()
                                .map(scaling ->
                                        scaling.law() == Law.NEITHER ? "neither law" : SweepStory.slope(scaling.fit())))
                .collect(Collectors.joining(": "));
    }

    /** An exponential is a curve between logarithmic axes, and needs more points than the means. */
    private static Trace fitted(String name, Colour colour, Scaling scaling) {
        double least = scaling.least().doubleValue();
        double ratio = scaling.greatest().doubleValue() / least;
        double[] x = scaling.fit().exponential()
                ? IntStream.range(0, POINTS_OF_A_FIT)
                        .mapToDouble(k -> least * Math.pow(ratio, k / (POINTS_OF_A_FIT - 1.0)))
                        .toArray()
                : scaling.means().stream().mapToDouble(scaling::x).toArray();
        double[] y = Arrays.stream(x)
                .map(scaling.fit()::logAt)
                .map(log -> Scaling.isLogarithm(scaling.quantity()) ? log : Math.exp(log))
                .toArray();
        return Trace.faint("", colour, x, y).withKey(("fit " + name).strip());
    }

    /** The line has a gap where the curve lacks a value that another has, since it could pass below the truth there. */
    private static Trace joined(String name, Colour colour, Curve curve, double[] everyX) {
        double[] y = new double[everyX.length];
        Arrays.fill(y, Double.NaN);
        curve.means()
                .forEach(mean -> y[Arrays.binarySearch(everyX, curve.x(mean))] =
                        mean.estimate().value());
        // A tight bound would hide a thin line of the truth.
        Trace line =
                curve.quantity().equals(PSI) ? Trace.broad("", colour, everyX, y) : Trace.faint("", colour, everyX, y);
        return line.withKey("line " + name);
    }

    private static String bars(List<Curve> curves) {
        List<Mean> means =
                curves.stream().flatMap(curve -> curve.means().stream()).toList();
        return means.stream().anyMatch(mean -> mean.estimate().hasInterval()) ? BARS : "";
    }

    private static Trace points(String label, Colour colour, Curve curve, ToDoubleFunction<Mean> factor) {
        List<Reading> means = curve.means().stream()
                .map(mean -> mean.reading().times(factor.applyAsDouble(mean)))
                .toList();
        return Trace.points(
                        label,
                        colour,
                        column(curve, curve::x),
                        means.stream().mapToDouble(Reading::value).toArray())
                .withErrors(means)
                .withKey(label.isEmpty() ? curve.quantity() : label);
    }

    private static double[] column(Curve curve, ToDoubleFunction<Mean> value) {
        return curve.means().stream().mapToDouble(value).toArray();
    }

    /** Returns the values of the other keys, short enough for a legend. */
    private static String setting(Curve curve) {
        return Spelling.shorten(curve.fixed().values().entrySet().stream()
                .map(entry -> new Key(entry.getKey()).shortName() + " = " + Spelling.toml(entry.getValue()))
                .collect(Collectors.joining(", ")));
    }

    private static List<List<Curve>> grouped(List<Curve> curves, Function<Curve, Object> by) {
        return List.copyOf(curves.stream()
                .collect(Collectors.groupingBy(by, LinkedHashMap::new, Collectors.toList()))
                .values());
    }
}
