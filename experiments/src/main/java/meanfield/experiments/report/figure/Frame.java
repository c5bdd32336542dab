package meanfield.experiments.report.figure;

import java.util.List;
import meanfield.experiments.report.figure.Drawing.Anchor;
import meanfield.experiments.report.figure.Drawing.Pen;
import meanfield.experiments.report.figure.Ruler.Tick;

/** The rectangle of a drawing that holds the data, and the axes around it. */
record Frame(Drawing drawing, double left, double top, double right, double bottom) {
    static final int UPRIGHT_TICKS = 7;

    /** What the ticks and the label of a horizontal axis take. */
    private static final double FOOT = 46;

    private static final double TICK = 4;

    /** Draws both axes of a frame that leaves so much room on its right. */
    static Frame of(Drawing drawing, Ruler across, Ruler up, double room) {
        List<Tick> ticks = up.ticks(UPRIGHT_TICKS);
        var frame = new Frame(drawing, 32 + widest(ticks), 12, Drawing.WIDTH - room, 256);
        for (Tick tick : ticks) {
            double y = frame.y(tick.fraction());
            drawing.line(Pen.GRID, frame.left, y, frame.right, y);
            drawing.line(Pen.AXIS, frame.left - TICK, y, frame.left, y);
            drawing.write(tick.label(), frame.left - TICK - 3, y, Anchor.END);
        }
        drawing.write(up.axis().label(), 10, frame.y(0.5), Anchor.UPWARD);
        frame.drawFoot(across);
        drawing.line(Pen.AXIS, frame.left, frame.top, frame.left, frame.bottom);
        return frame;
    }

    static double widest(List<Tick> ticks) {
        return ticks.stream()
                .mapToDouble(tick -> Markup.width(tick.label()))
                .max()
                .orElse(0);
    }

    void drawFoot(Ruler across) {
        for (Tick tick : across.ticksAlong(right - left)) {
            double x = x(tick.fraction());
            drawing.line(Pen.GRID, x, top, x, bottom);
            drawing.line(Pen.AXIS, x, bottom, x, bottom + TICK);
            double last = Drawing.WIDTH - Markup.width(tick.label()) / 2 - 1;
            drawing.write(tick.label(), Math.min(x, last), bottom + 14, Anchor.MIDDLE);
        }
        drawing.line(Pen.AXIS, left, bottom, right, bottom);
        drawing.write(across.axis().label(), x(0.5), bottom + 33, Anchor.MIDDLE);
        drawing.reach(bottom + FOOT);
    }

    double x(double fraction) {
        return left + fraction * (right - left);
    }

    double y(double fraction) {
        return bottom - fraction * (bottom - top);
    }
}
