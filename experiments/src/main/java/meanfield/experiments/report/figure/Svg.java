package meanfield.experiments.report.figure;

import java.util.HexFormat;
import java.util.List;
import meanfield.experiments.report.figure.Drawing.Area;
import meanfield.experiments.report.figure.Drawing.Boxes;
import meanfield.experiments.report.figure.Drawing.Pen;
import meanfield.experiments.report.figure.Drawing.Shape;
import meanfield.experiments.report.figure.Drawing.Strokes;
import meanfield.experiments.report.figure.Drawing.Words;
import meanfield.experiments.report.figure.Markup.Run;

/** Spells a drawing as SVG. It uses attributes and no style sheet, so it looks the same in a page and in an editor. */
final class Svg {
    private final StringBuilder svg = new StringBuilder();

    private Svg() {}

    static String of(Drawing drawing, String title) {
        var out = new Svg();
        out.open("svg").set("xmlns", "http://www.w3.org/2000/svg").set("role", "img");
        out.set(
                "aria-label",
                String.join("", Markup.runs(title).stream().map(Run::text).toList()));
        out.set("viewBox", String.join(" ", "0 0", number(Drawing.WIDTH), number(drawing.height())));
        out.set("width", number(Drawing.WIDTH)).set("height", number(drawing.height()));
        out.set("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif");
        out.set("font-size", number(Drawing.FONT_SIZE)).set("fill", colour(Colour.BLACK.rgb()));
        out.set("stroke-linecap", "round").set("stroke-linejoin", "round").svg.append(">\n");
        out.add(new Boxes(List.of(new double[] {0, 0, Drawing.WIDTH, drawing.height()}), 0xffffff));
        for (Shape shape : drawing.shapes()) {
            if (shape instanceof Strokes strokes) {
                out.add(strokes);
            } else if (shape instanceof Boxes boxes) {
                out.add(boxes);
            } else if (shape instanceof Area area) {
                out.add(area);
            } else {
                out.add((Words) shape);
            }
        }
        return out.svg.append("</svg>\n").toString();
    }

    static String colour(int rgb) {
        return "#".concat(HexFormat.of().toHexDigits(rgb, 6));
    }

    /** Returns a length to a tenth of a unit, which is 0.02 mm on paper. */
    static String number(double length) {
        long tenths = Math.round(10 * length);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }

    private static String path(List<double[]> lines) {
        var path = new StringBuilder();
        for (double[] line : lines) {
            for (int k = 0; k < line.length; k++) {
                path.append(k == 0 ? 'M' : ' ').append(number(line[k]));
            }
            path.append(line.length == 2 ? "h.01" : "");
        }
        return path.toString();
    }

    private void add(Area area) {
        open("path").set("fill", colour(area.rgb())).set("fill-opacity", Double.toString(Area.OPACITY));
        set("d", path(area.outlines())).svg.append("/>\n");
    }

    private void add(Strokes strokes) {
        Pen pen = strokes.pen();
        open("path").set("fill", "none").set("stroke", colour(pen.rgb())).set("stroke-width", number(pen.width()));
        if (pen.dash() > 0) {
            set("stroke-dasharray", String.join(" ", number(pen.dash()), number(pen.gap())));
        }
        if (pen.opacity() < 1) {
            set("stroke-opacity", Double.toString(pen.opacity()));
        }
        set("d", path(strokes.lines())).svg.append("/>\n");
    }

    private void add(Boxes boxes) {
        var path = new StringBuilder();
        for (double[] box : boxes.boxes()) {
            path.append('M').append(number(box[0])).append(' ').append(number(box[1]));
            path.append('h').append(number(box[2])).append('v').append(number(box[3]));
            path.append('h').append(number(-box[2])).append('z');
        }
        open("path")
                .set("fill", colour(boxes.rgb()))
                .set("d", path.toString())
                .svg
                .append("/>\n");
    }

    private void add(Words words) {
        String x = number(words.x());
        String y = number(words.y());
        open("text").set("x", x).set("y", y);
        switch (words.anchor()) {
            case START -> {}
            case MIDDLE -> set("text-anchor", "middle");
            case END -> set("text-anchor", "end");
            case UPWARD -> set("text-anchor", "middle").set("transform", "rotate(-90 " + x + " " + y + ")");
        }
        svg.append('>');
        double rise = 0;
        for (Run run : Markup.runs(words.markup())) {
            if (run.level() == 0 && rise == 0) {
                svg.append(Markup.escape(run.text()));
            } else {
                open("tspan").set("dy", number(rise - run.rise())).set("font-size", number(run.size()));
                svg.append('>').append(Markup.escape(run.text())).append("</tspan>");
            }
            rise = run.rise();
        }
        svg.append("</text>\n");
    }

    private Svg open(String element) {
        svg.append('<').append(element);
        return this;
    }

    private Svg set(String attribute, String value) {
        svg.append(' ')
                .append(attribute)
                .append("=\"")
                .append(Markup.escape(value))
                .append('"');
        return this;
    }
}
