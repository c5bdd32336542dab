/**
 * Figures, each of which gives an SVG, a PDF, a PNG and its numbers as CSV.
 *
 * <p>Start from {@link meanfield.experiments.report.figure.Plot}:
 *
 * <pre>{@code
 * Figure figure = new Plot(
 *         new Caption("error", "The error against the width", "Bars are one standard error."),
 *         Axis.log("width", "width m"),
 *         Axis.log("error", "function error"),
 *         List.of(Trace.points("measured", Colour.BLUE, widths, means).withErrorBars(lows, highs),
 *                 Trace.dashed("m^{−1}", Colour.GREY, widths, predicted)));
 * }</pre>
 *
 * <p>A figure is laid out once, as a {@code Drawing} of strokes, boxes and words. {@code Svg} and {@code Pdf} only spell
 * those shapes, and a PNG is the PDF in pixels. No format asks the machine for a font, and SVG and CSV load no part of
 * AWT, which takes longer to start than a small experiment takes to run.
 */
@NullMarked
package meanfield.experiments.report.figure;

import org.jspecify.annotations.NullMarked;
