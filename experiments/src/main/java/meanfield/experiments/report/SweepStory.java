package meanfield.experiments.report;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.experiments.report.figure.Figure;
import meanfield.experiments.report.figure.Markup;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.sweep.Outcome;
import meanfield.experiments.sweep.Sweep;
import meanfield.experiments.sweep.SweepResult;
import meanfield.experiments.sweep.scaling.Estimate;
import meanfield.experiments.sweep.scaling.Mean;
import meanfield.experiments.sweep.scaling.Scaling;

/** The report of a sweep: what failed, the scaling laws, and the means over seeds. */
record SweepStory(SweepResult sweep) implements Story {
    private static final int MOST_ROWS = 60;
    private static final int MOST_COLUMNS = 6;
    private static final int MOST_FIGURES = 24;

    @Override
    public String finding() {
        int failed = sweep.failures().size();
        String count = failed == 0 ? "" : failed + " of " + sweep.runs().size() + " runs failed. ";
        return count + sweep.mainScalings().stream().findFirst().map(this::law).orElseGet(this::range);
    }

    @Override
    public void tell(Page page) {
        if (!sweep.failures().isEmpty()) {
            page.heading("Runs that failed")
                    .notes(sweep.failures().stream()
                            .limit(MOST_ROWS)
                            .map(SweepStory::cause)
                            .toList());
            more(page, sweep.failures().size(), Sweep.RUNS_FILE);
        }
        List<Scaling> scalings = sweep.mainScalings();
        if (!scalings.isEmpty()) {
            page.heading("Scaling laws");
            List<Figure> figures = new ScalingPlots(sweep).all();
            figures.stream().limit(MOST_FIGURES).forEach(page::figure);
            if (figures.size() > MOST_FIGURES) {
                page.paragraph("These are " + MOST_FIGURES + " of " + figures.size()
                        + " figures. The numbers of all are in " + Sweep.MEANS_FILE + ".");
            }
            page.paragraph("An exponent is the slope of least squares between the logarithms. Its interval comes from"
                            + " leaving out one seed at a time, with all its runs. It covers the luck of the seeds, and"
                            + " not a bend in the curve: for that, compare the slope between the two largest values.")
                    .table(
                            List.of("Quantity", "Exponent", "95% interval", "Last slope", "Against"),
                            scalings.stream().limit(MOST_ROWS).map(this::row).toList());
            more(page, scalings.size(), Sweep.FITS_FILE);
        }
        tellMeans(page);
    }

    static String exponent(double value) {
        return String.format(Locale.ROOT, "%.2f", value)
                .replace("-0.00", "0.00")
                .replace('-', '−');
    }

    private void tellMeans(Page page) {
        List<String> quantities =
                sweep.mainQuantities().stream().limit(MOST_COLUMNS).toList();
        var groups = sweep.statistics().means().stream()
                .collect(Collectors.groupingBy(Mean::combination, LinkedHashMap::new, Collectors.toList()));
        if (quantities.isEmpty()) {
            return;
        }
        page.heading("Means over seeds");
        if (sweep.mainScalings().isEmpty()) {
            quantities.forEach(quantity -> page.figure(new ScalingPlots(sweep).settings(quantity)));
        }
        page.paragraph("Each is for the last time, with its standard error where the seeds give one.")
                .table(
                        Stream.concat(Stream.of("Setting", "Runs"), quantities.stream())
                                .toList(),
                        groups.values().stream()
                                .limit(MOST_ROWS)
                                .map(means -> row(means, quantities))
                                .toList());
        more(page, groups.size(), Sweep.MEANS_FILE);
    }

    private String range() {
        if (sweep.mainQuantities().isEmpty()) {
            return "Each run has a row in " + Sweep.RUNS_FILE + ".";
        }
        String quantity = sweep.mainQuantities().get(0);
        DoubleSummaryStatistics means = sweep.statistics().means().stream()
                .filter(mean -> mean.quantity().equals(quantity))
                .mapToDouble(mean -> mean.estimate().value())
                .summaryStatistics();
        return "The mean of " + quantity
                + (means.getCount() == 1 ? " is " : " ranges from " + Markup.number(means.getMin()) + " to ")
                + Markup.number(means.getMax()) + ".";
    }

    private String law(Scaling scaling) {
        return "Against " + scaling.key() + ", " + ScalingPlots.name(scaling.quantity()) + " has the fitted exponent "
                + exponent(scaling.exponent().value())
                + (scaling.exponent().hasInterval() ? " (95% interval " + interval(scaling.exponent()) + ")" : "")
                + at(scaling) + ".";
    }

    private List<String> row(Scaling scaling) {
        return List.of(
                ScalingPlots.name(scaling.quantity()),
                exponent(scaling.exponent().value()),
                scaling.exponent().hasInterval() ? interval(scaling.exponent()) : "none",
                exponent(scaling.lastSlope().value()),
                scaling.key() + at(scaling));
    }

    private static List<String> row(List<Mean> means, List<String> quantities) {
        var cells = new ArrayList<>(List.of(
                means.get(0).combination().toString(),
                String.valueOf(means.get(0).runs())));
        for (String quantity : quantities) {
            cells.add(means.stream()
                    .filter(mean -> mean.quantity().equals(quantity))
                    .map(Mean::estimate)
                    .map(mean -> mean.hasInterval()
                            ? Markup.estimate(mean.value(), mean.standardError())
                            : Markup.number(mean.value()))
                    .findAny()
                    .orElse(""));
        }
        return cells;
    }

    private static String cause(Outcome run) {
        return run.combination() + ": " + run.failure().orElseThrow();
    }

    private static String interval(Estimate estimate) {
        return exponent(estimate.low()) + " to " + exponent(estimate.high());
    }

    private String at(Scaling scaling) {
        String scope = sweep.scope(scaling);
        return scope.isEmpty() ? "" : " at " + scope;
    }

    private static void more(Page page, int rows, String file) {
        if (rows > MOST_ROWS) {
            page.paragraph("The other " + (rows - MOST_ROWS) + " are in " + file + ".");
        }
    }
}
