package meanfield.experiments.report.figure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;
import meanfield.experiments.report.figure.Drawing.Anchor;
import meanfield.experiments.report.figure.Drawing.Pen;
import meanfield.experiments.report.figure.Drawing.Spot;
import meanfield.experiments.report.figure.Drawing.Spots;
import meanfield.experiments.report.figure.Ruler.Tick;
import meanfield.experiments.table.Spread;

/** A value for each point of a grid, as a colour. */
public final class HeatMap extends Figure {
    private static final int MOST_LINES = 51;
    private static final int SHADES = 64;

    /** Evenly spaced colours of viridis, by Smith and van der Walt, which is in the public domain. */
    private static final int[] VIRIDIS = {
        0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725
    };

    /** Boxes overlap by this much, or viewers show pale seams between them. */
    private static final double SEAM = 0.4;

    private final Axis x;
    private final Axis y;
    private final Ruler shades;
    private final double[] xs;
    private final double[] ys;
    private final Matrix values;

    /**
     * Makes a map.
     *
     * @param times two or more, rising, which serve both linear axes
     * @param values a row for each x and a column for each y, with NaN where there is none
     */
    public HeatMap(Caption caption, Axis x, Axis y, Axis colour, double[] times, Matrix values) {
        this(caption, x, times, y, times, colour, values);
    }

    /** Makes a map whose axes have places of their own. */
    public HeatMap(Caption caption, Axis x, double[] xs, Axis y, double[] ys, Axis colour, Matrix values) {
        super(caption);
        Checks.requireAtLeast("the number of places on an axis", Math.min(xs.length, ys.length), 2);
        this.x = x;
        this.y = y;
        this.xs = xs.clone();
        this.ys = ys.clone();
        this.values = values;
        shades = Ruler.around(colour, values.data(), 0);
    }

    @Override
    Drawing draw() {
        var drawing = new Drawing();
        Ruler across = Ruler.around(x, xs, 0);
        Ruler up = Ruler.around(y, ys, 0);
        List<Tick> ticks = shades.ticks(Frame.UPRIGHT_TICKS);
        Frame frame = Frame.of(drawing, across, up, 58 + Frame.widest(ticks));
        int[] columns = drawn(xs);
        int[] rows = drawn(ys);
        double[] sides = edges(across, xs);
        double[] levels = edges(up, ys);
        var boxes = new TreeMap<Integer, List<double[]>>();
        List<Spot> spots = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            for (int j = 0; j < rows.length; j++) {
                double value = values.get(columns[i], rows[j]);
                if (shades.axis().shows(value)) {
                    double left = frame.x(sides[i]);
                    double top = frame.y(levels[j + 1]);
                    double width = frame.x(sides[i + 1]) - left;
                    double height = frame.y(levels[j]) - top;
                    int shade = Math.min(SHADES - 1, (int) (shades.fraction(value) * SHADES));
                    boxes.computeIfAbsent(shade, unused -> new ArrayList<>())
                            .add(new double[] {left, top - SEAM, width + SEAM, height + SEAM});
                    String where = where(x, xs[columns[i]]) + ", " + where(y, ys[rows[j]]);
                    spots.add(new Spot(
                            left + width / 2,
                            top + height / 2,
                            where,
                            shades.axis().show(value)));
                }
            }
        }
        boxes.forEach((shade, cells) -> drawing.fill(rgb(shade), cells));
        drawing.offer(new Spots(shades.axis().label(), Colour.BLACK.rgb(), true, spots));
        drawKey(frame, ticks);
        return drawing;
    }

    @Override
    String csv(boolean whole) {
        var rows = new Rows(List.of(x.column(), y.column(), shades.axis().column()));
        for (int i : Spread.indices(xs.length, whole ? xs.length : MOST_LINES)) {
            for (int j : Spread.indices(ys.length, whole ? ys.length : MOST_LINES)) {
                if (!Double.isNaN(values.get(i, j))) {
                    rows.add(List.of(), xs[i], ys[j], values.get(i, j));
                }
            }
        }
        return rows.toString();
    }

    @Override
    List<String> omissions() {
        return drawn(xs).length == xs.length && drawn(ys).length == ys.length
                ? List.of()
                : List.of("The map and the CSV of this page have " + drawn(xs).length + " × " + drawn(ys).length
                        + " of the " + xs.length + " × " + ys.length + " points.");
    }

    private static int[] drawn(double[] places) {
        return Spread.indices(places.length, MOST_LINES);
    }

    /** Returns where the boxes meet, which is halfway between the places that are drawn. */
    private static double[] edges(Ruler ruler, double[] places) {
        int[] drawn = drawn(places);
        double[] edges = new double[drawn.length + 1];
        Arrays.setAll(
                edges,
                k -> ruler.fraction(
                        places[drawn[Math.max(k - 1, 0)]] / 2 + places[drawn[Math.min(k, drawn.length - 1)]] / 2));
        return edges;
    }

    private static String where(Axis axis, double place) {
        return axis.column() + " = " + axis.show(place);
    }

    private void drawKey(Frame frame, List<Tick> ticks) {
        Drawing drawing = frame.drawing();
        double left = frame.right() + 12;
        double height = (frame.bottom() - frame.top()) / SHADES;
        for (int shade = 0; shade < SHADES; shade++) {
            double top = frame.y((shade + 1.0) / SHADES) - SEAM;
            drawing.fill(rgb(shade), List.of(new double[] {left, top, 12, height + SEAM}));
        }
        for (Tick tick : ticks) {
            double level = frame.y(tick.fraction());
            drawing.line(Pen.AXIS, left + 12, level, left + 16, level);
            drawing.write(tick.label(), left + 19, level, Anchor.START);
        }
        drawing.write(shades.axis().label(), Drawing.WIDTH - 13, frame.y(0.5), Anchor.UPWARD);
    }

    private static int rgb(int shade) {
        double place = (shade + 0.5) / SHADES * (VIRIDIS.length - 1);
        int below = (int) place;
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = (VIRIDIS[below] >> shift) & 0xff;
            int to = (VIRIDIS[below + 1] >> shift) & 0xff;
            rgb |= (int) Math.round(from + (place - below) * (to - from)) << shift;
        }
        return rgb;
    }
}
