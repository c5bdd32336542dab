package meanfield.experiments.report.figure;

import meanfield.experiments.report.figure.Drawing.Spot;
import meanfield.experiments.report.figure.Drawing.Spots;

/**
 * The values that a page shows on hover, already placed and worded, so that its script knows nothing of scales. Each trace
 * is a hidden element with a line for each spot: x, y, where and value, between tabs.
 */
final class Hover {
    private Hover() {}

    static String of(Drawing drawing) {
        var html = new StringBuilder();
        for (Spots trace : drawing.spots()) {
            html.append("<pre hidden class=\"spots\" data-colour=\"").append(Svg.colour(trace.rgb()));
            html.append("\" data-label=\"").append(Markup.escape(trace.label()));
            html.append(trace.alone() ? "\" data-alone>" : "\">");
            for (Spot spot : trace.spots()) {
                html.append(Svg.number(spot.x()))
                        .append('\t')
                        .append(Svg.number(spot.y()))
                        .append('\t');
                html.append(Markup.escape(spot.where()))
                        .append('\t')
                        .append(Markup.escape(spot.value()))
                        .append('\n');
            }
            html.append("</pre>\n");
        }
        return html.toString();
    }
}
