package meanfield.experiments.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    @Override
    public String finding() {
        int failed = sweep.failures().size();
        String count = failed == 0 ? "" : failed + " of " + sweep.runs().size() + " runs failed. ";
        return count
                + sweep.mainScalings().stream().findFirst().map(SweepStory::law).orElse(sweep.description() + ".");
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
            new ScalingPlots(sweep).all().forEach(page::figure);
            page.paragraph("An exponent is the slope of least squares between the logarithms. Its interval comes from"
                            + " leaving out one seed at a time, with all its runs. It covers the luck of the seeds, and"
                            + " not a bend in the curve: for that, compare the slope between the two largest values.")
                    .table(
                            List.of("Quantity", "Against", "Exponent", "95% interval", "Last slope"),
                            scalings.stream()
                                    .limit(MOST_ROWS)
                                    .map(SweepStory::row)
                                    .toList());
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
        page.heading("Means over seeds")
                .paragraph("Each is for the last time, with its standard error where the seeds give one.")
                .table(
                        Stream.concat(Stream.of("Setting", "Runs"), quantities.stream())
                                .toList(),
                        groups.values().stream()
                                .limit(MOST_ROWS)
                                .map(means -> row(means, quantities))
                                .toList());
        more(page, groups.size(), Sweep.MEANS_FILE);
    }

    private static String law(Scaling scaling) {
        return "Against " + scaling.key() + ", " + ScalingPlots.name(scaling.quantity()) + " has the fitted exponent "
                + exponent(scaling.exponent().value())
                + (scaling.exponent().hasInterval() ? " (95% interval " + interval(scaling.exponent()) + ")" : "")
                + at(scaling) + ".";
    }

    private static List<String> row(Scaling scaling) {
        return List.of(
                ScalingPlots.name(scaling.quantity()) + at(scaling),
                scaling.key(),
                exponent(scaling.exponent().value()),
                scaling.exponent().hasInterval() ? interval(scaling.exponent()) : "none",
                exponent(scaling.lastSlope().value()));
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

    private static String at(Scaling scaling) {
        return scaling.fixed().values().isEmpty() ? "" : " at " + scaling.fixed();
    }

    private static void more(Page page, int rows, String file) {
        if (rows > MOST_ROWS) {
            page.paragraph("The other " + (rows - MOST_ROWS) + " are in " + file + ".");
        }
    }
}
