package meanfield.experiments.report.figure;

import java.util.ArrayList;
import java.util.List;

/** A figure laid out: shapes in the order they are painted, in units that run right and down from the top left corner. */
final class Drawing {
    static final double WIDTH = 440;
    static final double FONT_SIZE = 13;

    /** The width on paper, in points: 3.5 inches, which is one column of two. */
    static final double PRINTED_WIDTH = 252;

    sealed interface Shape {}

    /**
     * Lines with round ends, each as x, y, x, y and so on. A line of one point is a dot.
     */
    record Strokes(List<double[]> lines, Pen pen) implements Shape {}

    /** Filled rectangles, each as left, top, width and height. */
    record Boxes(List<double[]> boxes, int rgb) implements Shape {}

    /** Translucent polygons, each as x, y, x, y and so on. */
    record Area(List<double[]> outlines, int rgb) implements Shape {
        static final double OPACITY = 0.22;
    }

    /** Words in {@link Markup}, whose baseline goes through a point. */
    record Words(String markup, double x, double y, Anchor anchor) implements Shape {}

    /** Where words lie about their point. */
    enum Anchor {
        START,
        MIDDLE,
        END,
        /** About the middle, reading from bottom to top. */
        UPWARD
    }

    /**
     * How to stroke.
     *
     * @param dash the length of a dash, or 0 for a solid line
     */
    record Pen(int rgb, double width, double dash, double opacity) {
        static final Pen GRID = solid(0xe6e9ed, 0.8);
        static final Pen AXIS = solid(0x57606a, 0.9);

        static Pen solid(int rgb, double width) {
            return new Pen(rgb, width, 0, 1);
        }

        double gap() {
            return 2.6 * width;
        }
    }

    /** A place that shows a value on hover, with where it is in words. */
    record Spot(double x, double y, String where, String value) {}

    /**
     * The spots of one trace.
     *
     * @param alone whether it is shown only when it is the nearest, and not beside the others at the same place
     */
    record Spots(String label, int rgb, boolean alone, List<Spot> spots) {}

    private final List<Shape> shapes = new ArrayList<>();
    private final List<Spots> spots = new ArrayList<>();
    private double height;

    void stroke(Pen pen, List<double[]> lines) {
        if (!lines.isEmpty()) {
            shapes.add(new Strokes(lines, pen));
        }
    }

    void line(Pen pen, double... points) {
        stroke(pen, List.of(points));
    }

    void fill(int rgb, List<double[]> boxes) {
        shapes.add(new Boxes(boxes, rgb));
    }

    void shade(int rgb, List<double[]> outlines) {
        if (!outlines.isEmpty()) {
            shapes.add(new Area(outlines, rgb));
        }
    }

    /** Writes words whose middle, from top to bottom, is at {@code y}. */
    void write(String markup, double x, double y, Anchor anchor) {
        double drop = 0.35 * FONT_SIZE;
        shapes.add(
                anchor == Anchor.UPWARD
                        ? new Words(markup, x + drop, y, anchor)
                        : new Words(markup, x, y + drop, anchor));
    }

    void offer(Spots values) {
        spots.add(values);
    }

    /** Makes the drawing at least so high. */
    void reach(double bottom) {
        height = Math.max(height, Math.ceil(bottom));
    }

    List<Shape> shapes() {
        return shapes;
    }

    List<Spots> spots() {
        return spots;
    }

    double height() {
        return height;
    }
}
