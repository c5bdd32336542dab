package meanfield.experiments.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.Plot;
import meanfield.experiments.report.figure.Trace;
import meanfield.experiments.table.Csv;

/** A flow's samples over draws from its target: histograms on a line, and otherwise clouds in two coordinates. */
record SamplePlots(Csv samples, Optional<Csv> target) {
    private static final int BINS = 48;
    private static final int MOST_POINTS = 1500;

    void addTo(Plots plots) {
        int dimension = samples.names().size();
        if (dimension == 1) {
            plots.add(histograms());
            return;
        }
        plots.add(clouds("samples", 0));
        if (dimension > 2) {
            plots.add(clouds("samples_2", Math.min(2, dimension - 2)));
        }
    }

    private String title() {
        return target.isPresent() ? "Samples over the target" : "Samples";
    }

    private Plot clouds(String name, int first) {
        int count = Math.min(MOST_POINTS, samples.values().rows());
        List<Trace> traces = new ArrayList<>();
        target.ifPresent(draws -> traces.add(cloud("target", Colour.ORANGE, draws, first, count)));
        traces.add(cloud("samples", Colour.BLUE, samples, first, count));
        int dimension = samples.names().size();
        String text = (count < samples.values().rows() ? String.format(Locale.ROOT, "The first %,d of ", count) : "")
                + Plots.counted(samples.values().rows(), "sample")
                + (target.isPresent() ? ", and as many draws from the target" : "")
                + (dimension > 2 ? ", in two of the " + dimension + " coordinates." : ".");
        return new Plot(new Caption(name, title(), text), axis(first), axis(first + 1), traces);
    }

    private static Trace cloud(String label, Colour colour, Csv table, int first, int most) {
        int count = Math.min(most, table.values().rows());
        return Trace.cloud(
                label,
                colour,
                Arrays.copyOf(table.column(first), count),
                Arrays.copyOf(table.column(first + 1), count));
    }

    private Plot histograms() {
        var range = Stream.concat(Stream.of(samples), target.stream())
                .flatMapToDouble(table -> Arrays.stream(table.column(0)))
                .summaryStatistics();
        double width = range.getMax() > range.getMin() ? (range.getMax() - range.getMin()) / BINS : 1.0 / BINS;
        List<Trace> traces = new ArrayList<>();
        target.ifPresent(
                draws -> traces.add(histogram("target", Colour.ORANGE, draws.column(0), range.getMin(), width)));
        traces.add(histogram("samples", Colour.BLUE, samples.column(0), range.getMin(), width));
        String text = "Densities estimated in " + BINS + " equal bins, from "
                + Plots.counted(samples.values().rows(), "sample")
                + target.map(draws -> " and " + Plots.counted(draws.values().rows(), "draw") + " from the target.")
                        .orElse(".");
        return new Plot(new Caption("samples", title(), text), axis(0), Axis.linear("density", "density"), traces);
    }

    /** Returns a staircase, with a point at each end of each bin. */
    private static Trace histogram(String label, Colour colour, double[] values, double start, double width) {
        int[] counts = new int[BINS];
        for (double value : values) {
            counts[Math.min(BINS - 1, (int) ((value - start) / width))]++;
        }
        double[] edges = new double[2 * BINS];
        double[] densities = new double[2 * BINS];
        Arrays.setAll(edges, k -> start + width * Math.floorDiv(k + 1, 2));
        Arrays.setAll(densities, k -> counts[k / 2] / (width * values.length));
        return Trace.line(label, colour, edges, densities);
    }

    private Axis axis(int column) {
        return Axis.ofColumn(samples.names().get(column));
    }
}
