package meanfield.experiments.report;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import meanfield.experiments.report.figure.Figure;
import meanfield.experiments.report.figure.Markup;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.result.Reading;
import meanfield.experiments.sweep.Outcome;
import meanfield.experiments.sweep.Sweep;
import meanfield.experiments.sweep.SweepResult;
import meanfield.experiments.sweep.scaling.Fit;
import meanfield.experiments.sweep.scaling.Law;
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
        if (hasCurves()) {
            page.heading("Scaling laws");
            List<Figure> figures = new ScalingPlots(sweep).all();
            figures.stream().limit(MOST_FIGURES).forEach(page::figure);
            if (figures.size() > MOST_FIGURES) {
                page.paragraph("These are " + MOST_FIGURES + " of " + figures.size()
                        + " figures. The numbers of all are in " + Sweep.MEANS_FILE + ".");
            }
        }
        if (!scalings.isEmpty()) {
            page.paragraph(
                            "The exponent p of c x^{p} and the rate r of c e^{rx} come from least squares on the logarithms"
                                    + " of the means. An interval comes from leaving out one seed at a time, with all its runs,"
                                    + " and from the errors that the runs state. It does not cover a bend in the curve: for"
                                    + " that, compare the last slope, between the two largest values.")
                    .table(
                            List.of("Quantity", "Law", "Fit", "95% interval", "Last slope", "Against"),
                            scalings.stream().limit(MOST_ROWS).map(this::row).toList());
            more(page, scalings.size(), Sweep.FITS_FILE);
        }
        tellMeans(page);
    }

    /** Returns words such as "exponent 1.57" and "rate 0.5". */
    static String slope(Fit fit) {
        return fit.slopeName() + " " + number(fit, fit.slope().value());
    }

    /** A rate has the units of its key, so it may be of any size. */
    private static String number(Fit fit, double slope) {
        return fit.exponential()
                ? Markup.number(slope)
                : String.format(Locale.ROOT, "%.2f", slope)
                        .replace("-0.00", "0.00")
                        .replace('-', '−');
    }

    private boolean hasCurves() {
        return sweep.mainCurves().stream().anyMatch(curve -> curve.means().size() > 1);
    }

    private void tellMeans(Page page) {
        List<List<String>> tables = sweep.columnsOfTables(MOST_COLUMNS);
        if (tables.isEmpty()) {
            return;
        }
        page.heading("Means over seeds");
        if (!hasCurves()) {
            sweep.mainQuantities().forEach(quantity -> page.figure(new ScalingPlots(sweep).settings(quantity)));
        }
        page.paragraph("Each is for the last time, with its standard error where the seeds or the runs give one.");
        for (List<String> quantities : tables) {
            List<List<String>> rows = sweep.rowsOfMeans(quantities, Markup::number);
            page.table(
                    Stream.concat(Stream.of("Setting", "Runs"), quantities.stream())
                            .toList(),
                    rows.stream().limit(MOST_ROWS).toList());
            more(page, rows.size(), Sweep.MEANS_FILE);
        }
    }

    private String range() {
        if (sweep.mainQuantities().isEmpty()) {
            return "Each run has a row in " + Sweep.RUNS_FILE + ".";
        }
        String quantity = sweep.mainQuantities().get(0);
        List<Reading> means = sweep.statistics().means().stream()
                .filter(mean -> mean.quantity().equals(quantity))
                .map(Mean::reading)
                .sorted(Comparator.comparingDouble(Reading::value))
                .toList();
        return "The mean of " + quantity
                + (means.size() == 1 ? " is " : " ranges from " + Markup.number(means.get(0)) + " to ")
                + Markup.number(means.get(means.size() - 1)) + ".";
    }

    private String law(Scaling scaling) {
        Fit fit = scaling.fit();
        String verdict = switch (scaling.law()) {
            case POWER, EITHER -> " has the fitted ";
            case EXPONENTIAL -> (fit.slope().value() > 0 ? " grows" : " falls") + " exponentially, at the fitted ";
            case NEITHER -> " follows neither a power nor an exponential, and has the average ";
        };
        String interval = fit.slope().hasInterval()
                ? " (95% interval " + interval(fit)
                        + (fit.slope().coversSeeds() ? ")" : ", from the runs’ own errors alone)")
                : "";
        return "Against " + scaling.key() + ", " + ScalingPlots.name(scaling.quantity()) + verdict + slope(fit)
                + interval + at(scaling)
                + (scaling.law() == Law.EITHER ? ", though an exponential fits as well." : ".");
    }

    private List<String> row(Scaling scaling) {
        Fit fit = scaling.fit();
        return List.of(
                ScalingPlots.name(scaling.quantity()),
                scaling.law().word(),
                slope(fit),
                fit.slope().hasInterval() ? interval(fit) : "none",
                number(fit, fit.lastSlope().value()),
                scaling.key() + at(scaling));
    }

    private static String cause(Outcome run) {
        return run.combination() + ": " + run.failure().orElseThrow();
    }

    private static String interval(Fit fit) {
        return number(fit, fit.slope().low()) + " to " + number(fit, fit.slope().high());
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
