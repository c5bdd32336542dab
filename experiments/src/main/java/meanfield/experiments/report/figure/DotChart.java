package meanfield.experiments.report.figure;

import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import meanfield.experiments.report.figure.Drawing.Anchor;
import meanfield.experiments.report.figure.Drawing.Pen;
import meanfield.experiments.report.figure.Drawing.Spot;
import meanfield.experiments.report.figure.Drawing.Spots;
import meanfield.experiments.result.Reading;

/** A few named numbers on one axis, each in a row with its value written out. */
public final class DotChart extends Figure {
    private static final double ROW = 26;

    /**
     * One row.
     *
     * @param key its name in the CSV
     * @param label its name in the picture, in {@link Markup}
     * @param reading its value, whose error is a bar
     */
    public record Dot(String key, String label, Colour colour, Reading reading) {
        public Dot(String key, String label, Colour colour, double value) {
            this(key, label, colour, value, 0);
        }

        /** Takes how far its bar reaches to each side, or 0 for none. */
        public Dot(String key, String label, Colour colour, double value, double error) {
            this(key, label, colour, new Reading(value, error, 0, false));
        }

        public double value() {
            return reading.value();
        }

        public double error() {
            return reading.error();
        }

        private DoubleStream ends() {
            return DoubleStream.of(value() - error(), value() + error());
        }
    }

    private final Ruler ruler;
    private final List<Dot> dots;

    public DotChart(Caption caption, Axis axis, List<Dot> dots) {
        super(caption);
        this.dots = List.copyOf(dots);
        ruler = Ruler.around(axis, dots.stream().flatMapToDouble(Dot::ends).toArray(), 0.06);
    }

    @Override
    Drawing draw() {
        var drawing = new Drawing();
        double left = 12 + widest(Dot::label);
        var frame = new Frame(drawing, left, 6, Drawing.WIDTH - 12 - widest(this::show), 6 + ROW * dots.size());
        frame.drawFoot(ruler);
        double y = frame.top() + ROW / 2;
        for (Dot dot : dots) {
            drawing.line(Pen.GRID, frame.left(), y, frame.right(), y);
            drawing.write(dot.label(), left - 8, y, Anchor.END);
            drawing.write(show(dot), frame.right() + 8, y, Anchor.START);
            if (ruler.axis().shows(dot.value())) {
                double x = frame.x(ruler.fraction(dot.value()));
                int rgb = dot.colour().rgb();
                if (dot.error() > 0) {
                    double[] ends =
                            dot.ends().map(ruler::fraction).map(frame::x).toArray();
                    drawing.line(Pen.solid(rgb, 1.5), ends[0], y, ends[1], y);
                }
                drawing.line(Pen.solid(rgb, 9), x, y);
                drawing.offer(new Spots(dot.label(), rgb, true, List.of(new Spot(x, y, dot.key(), show(dot)))));
            }
            y += ROW;
        }
        return drawing;
    }

    @Override
    String csv(boolean whole) {
        if (dots.stream().anyMatch(dot -> dot.error() > 0)) {
            var rows = new Rows(List.of("series", ruler.axis().column(), "error"));
            dots.forEach(dot -> rows.add(List.of(dot.key()), dot.value(), dot.error()));
            return rows.toString();
        }
        var rows = new Rows(List.of("series", ruler.axis().column()));
        dots.forEach(dot -> rows.add(List.of(dot.key()), dot.value()));
        return rows.toString();
    }

    @Override
    List<String> omissions() {
        return List.of();
    }

    private String show(Dot dot) {
        return Double.isFinite(dot.value())
                ? ruler.axis().show(dot.reading())
                : ruler.axis().show(dot.value());
    }

    private double widest(Function<Dot, String> words) {
        return dots.stream().map(words).mapToDouble(Markup::width).max().orElse(0);
    }
}
