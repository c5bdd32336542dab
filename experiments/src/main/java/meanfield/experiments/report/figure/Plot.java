package meanfield.experiments.report.figure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.experiments.report.figure.Drawing.Anchor;
import meanfield.experiments.report.figure.Drawing.Pen;
import meanfield.experiments.report.figure.Drawing.Spot;
import meanfield.experiments.report.figure.Drawing.Spots;
import meanfield.experiments.report.figure.Trace.Style;
import meanfield.experiments.result.Reading;

/** Lines and points between two axes, with a legend beneath. Later traces cover earlier ones. */
public final class Plot extends Figure {
    private static final double SPARE = 0.04;
    private static final double SWATCH = 22;

    private final Ruler across;
    private final Ruler up;
    private final List<Trace> traces;

    public Plot(Caption caption, Axis x, Axis y, List<Trace> traces) {
        super(caption);
        this.traces = List.copyOf(traces);
        boolean onlyLines = traces.stream().allMatch(trace -> trace.style.isJoined());
        across = Ruler.around(x, values(traces, trace -> Stream.of(trace.x)), onlyLines ? 0 : SPARE);
        Axis scaled = y.fittedTo(values(traces, trace -> Stream.of(trace.y, trace.high)));
        up = Ruler.around(scaled, values(traces, trace -> Stream.of(trace.y, lows(trace, scaled), trace.high)), SPARE);
    }

    @Override
    Drawing draw() {
        var drawing = new Drawing();
        Frame frame = Frame.of(drawing, across, up, 14);
        traces.stream().filter(Trace::hasBand).forEach(trace -> drawBand(trace, frame));
        traces.forEach(trace -> draw(trace, frame));
        if (traces.size() > 1) {
            drawLegend(drawing);
        }
        return drawing;
    }

    @Override
    String csv(boolean whole) {
        boolean bars = traces.stream().anyMatch(trace -> trace.low.length > 0);
        List<String> columns =
                List.of("series", across.axis().column(), up.axis().column(), "low", "high");
        var rows = new Rows(bars ? columns : columns.subList(0, 3));
        for (Trace trace : traces) {
            for (int k : whole ? IntStream.range(0, trace.x.length).toArray() : trace.drawn()) {
                double[] row = {trace.x[k], trace.y[k], Double.NaN, Double.NaN};
                if (trace.hasBar(k)) {
                    row[2] = trace.low[k];
                    row[3] = trace.high[k];
                }
                rows.add(
                        List.of(trace.key + (trace.isAtLeast(k) ? Reading.AT_LEAST : "")),
                        Arrays.copyOf(row, bars ? 4 : 2));
            }
        }
        return rows.toString();
    }

    @Override
    List<String> omissions() {
        List<String> sentences = new ArrayList<>();
        if (anyBand(reading -> reading.standardError() > 0)) {
            sentences.add("A band reaches one standard error of sampling to each side.");
        }
        if (anyBand(
                reading -> reading.uncertainty() > 0 && up.axis().show(reading).contains("±"))) {
            sentences.add("Bands include the estimated numerical error.");
        }
        if (traces.stream().flatMap(trace -> trace.readings.stream()).anyMatch(Reading::atLeast)) {
            sentences.add("An arrow marks a value that is only known to be at least so large.");
        }
        long hidden = traces.stream()
                .mapToLong(trace -> IntStream.range(0, trace.x.length)
                        .filter(k -> Double.isFinite(trace.x[k]) && Double.isFinite(trace.y[k]) && !shows(trace, k))
                        .count())
                .sum();
        if (hidden > 0) {
            sentences.add("The logarithmic axis leaves out "
                    + (hidden == 1 ? "one value that is" : hidden + " values that are") + " 0 or less.");
        }
        if (traces.stream().anyMatch(trace -> trace.drawn().length < trace.x.length)) {
            sentences.add("Long series are thinned, here and in the CSV of this page.");
        }
        return sentences;
    }

    private static double[] values(List<Trace> traces, Function<Trace, Stream<double[]>> columns) {
        return traces.stream().flatMap(columns).flatMapToDouble(Arrays::stream).toArray();
    }

    /** A lower end just above 0 would stretch a logarithmic axis without limit, so it runs to the edge like one below 0. */
    private static double[] lows(Trace trace, Axis y) {
        return IntStream.range(0, trace.low.length)
                .filter(k -> y.scale() != Axis.Scale.LOG || trace.low[k] > trace.y[k] / 10)
                .mapToDouble(k -> trace.low[k])
                .toArray();
    }

    private boolean anyBand(Predicate<Reading> test) {
        return traces.stream()
                .filter(Trace::hasBand)
                .flatMap(trace -> trace.readings.stream())
                .anyMatch(test);
    }

    private boolean showsBar(Trace trace, int point) {
        return trace.hasBar(point)
                && across.axis().shows(trace.x[point])
                && up.axis().shows(trace.high[point]);
    }

    private double height(double value, Frame frame) {
        return frame.y(Math.max(0, up.fraction(value)));
    }

    /** The band goes on where the value itself is too small for a logarithmic axis. */
    private void drawBand(Trace trace, Frame frame) {
        List<List<Integer>> pieces = new ArrayList<>(List.of(new ArrayList<>()));
        for (int k : trace.drawn()) {
            if (showsBar(trace, k)) {
                pieces.get(pieces.size() - 1).add(k);
            } else {
                pieces.add(new ArrayList<>());
            }
        }
        frame.drawing()
                .shade(
                        trace.colour.rgb(),
                        pieces.stream()
                                .filter(piece -> piece.size() > 1)
                                .map(piece -> outline(trace, piece, frame))
                                .toList());
    }

    /** Goes out along the upper ends, and back along the lower ones. */
    private double[] outline(Trace trace, List<Integer> points, Frame frame) {
        int count = points.size();
        DoubleStream.Builder corners = DoubleStream.builder();
        for (int step = 0; step < 2 * count; step++) {
            int k = points.get(step < count ? step : 2 * count - 1 - step);
            corners.add(frame.x(across.fraction(trace.x[k])));
            corners.add(height(step < count ? trace.high[k] : trace.low[k], frame));
        }
        return corners.build().toArray();
    }

    private boolean shows(Trace trace, int point) {
        return across.axis().shows(trace.x[point]) && up.axis().shows(trace.y[point]);
    }

    private void draw(Trace trace, Frame frame) {
        List<List<Spot>> pieces = new ArrayList<>();
        List<double[]> bars = new ArrayList<>();
        List<Spot> spots = new ArrayList<>();
        boolean joined = false;
        for (int k : trace.drawn()) {
            if (shows(trace, k) || showsBar(trace, k)) {
                Spot spot = spot(trace, k, frame);
                spots.add(spot);
                if (showsBar(trace, k) && !trace.hasBand() && trace.low[k] < trace.high[k]) {
                    bars.addAll(bar(spot.x(), height(trace.low[k], frame), height(trace.high[k], frame)));
                }
                if (shows(trace, k)) {
                    if (!joined) {
                        pieces.add(new ArrayList<>());
                    }
                    pieces.get(pieces.size() - 1).add(spot);
                    if (trace.isAtLeast(k)) {
                        bars.addAll(arrow(spot.x(), spot.y()));
                    }
                }
            }
            joined = shows(trace, k) && trace.style.isJoined();
        }
        Drawing drawing = frame.drawing();
        Pen pen = trace.pen();
        Pen dot = trace.style.isJoined() ? Pen.solid(pen.rgb(), 3 * pen.width()) : pen;
        drawing.stroke(Pen.solid(pen.rgb(), 1.2), bars);
        drawing.stroke(
                pen,
                pieces.stream()
                        .filter(piece -> piece.size() > 1)
                        .map(Plot::line)
                        .toList());
        drawing.stroke(
                dot,
                pieces.stream()
                        .filter(piece -> piece.size() == 1)
                        .map(Plot::line)
                        .toList());
        boolean alone = trace.style == Style.FAINT || trace.style == Style.CLOUD;
        drawing.offer(new Spots(trace.style == Style.FAINT ? trace.key : trace.label, pen.rgb(), alone, spots));
    }

    private Spot spot(Trace trace, int k, Frame frame) {
        Axis y = up.axis();
        String bar = trace.hasBar(k) ? " (" + y.show(trace.low[k]) + " to " + y.show(trace.high[k]) + ")" : "";
        return new Spot(
                frame.x(across.fraction(trace.x[k])),
                frame.y(up.fraction(trace.y[k])),
                Markup.literal(across.axis().column()) + " = " + across.axis().show(trace.x[k]),
                trace.readings.isEmpty() ? y.show(trace.y[k]) + bar : y.show(trace.readings.get(k)));
    }

    private static List<double[]> bar(double x, double from, double to) {
        return List.of(new double[] {x, from, x, to}, new double[] {x - 3, from, x + 3, from}, new double[] {
            x - 3, to, x + 3, to
        });
    }

    private static List<double[]> arrow(double x, double y) {
        return List.of(new double[] {x, y, x, y - 12}, new double[] {x - 3, y - 8, x, y - 12, x + 3, y - 8});
    }

    private static double[] line(List<Spot> spots) {
        double[] points = new double[2 * spots.size()];
        Arrays.setAll(
                points,
                k -> k % 2 == 0 ? spots.get(k / 2).x() : spots.get(k / 2).y());
        return points;
    }

    private void drawLegend(Drawing drawing) {
        Set<String> listed = new HashSet<>(Set.of(""));
        List<List<Trace>> rows = new ArrayList<>();
        double used = Drawing.WIDTH;
        for (Trace trace : traces) {
            if (listed.add(trace.label)) {
                used += entryWidth(trace);
                if (used > Drawing.WIDTH) {
                    rows.add(new ArrayList<>());
                    used = entryWidth(trace);
                }
                rows.get(rows.size() - 1).add(trace);
            }
        }
        for (List<Trace> row : rows) {
            double x = 7
                    + Math.max(
                                    0,
                                    Drawing.WIDTH
                                            - row.stream()
                                                    .mapToDouble(Plot::entryWidth)
                                                    .sum())
                            / 2;
            double y = drawing.height() + 9;
            for (Trace trace : row) {
                if (trace.style.isJoined()) {
                    drawing.line(trace.pen(), x, y, x + SWATCH, y);
                } else {
                    drawing.line(Pen.solid(trace.colour.rgb(), 6.5), x + SWATCH - 5, y);
                }
                drawing.write(trace.label, x + SWATCH + 5, y, Anchor.START);
                x += entryWidth(trace);
            }
            drawing.reach(y + 10);
        }
    }

    private static double entryWidth(Trace trace) {
        return SWATCH + 19 + Markup.width(trace.label);
    }
}
