package meanfield.experiments.report.figure;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A picture of some numbers. However many there are, it draws few enough to keep a page small. */
public abstract sealed class Figure permits Plot, DotChart, HeatMap {
    private final Caption caption;

    Figure(Caption caption) {
        this.caption = caption;
    }

    /** Returns the caption, with a sentence added for anything that the picture leaves out. */
    public final Caption caption() {
        String text = caption.text() + " " + String.join(" ", omissions());
        return new Caption(caption.name(), caption.title(), text.strip());
    }

    /** Returns an SVG that serves as a file and inside a page. */
    public final String svg() {
        return Svg.of(draw(), caption.title());
    }

    /** Returns the SVG, and after it the values that a page shows on hover. */
    public final String html() {
        Drawing drawing = draw();
        return Svg.of(drawing, caption.title()) + Hover.of(drawing);
    }

    /** Writes a PDF 3.5 inches wide, with its font embedded. */
    public final void writePdf(OutputStream out) throws IOException {
        out.write(Pdf.of(draw()));
    }

    /** Writes the PDF's picture at 600 dots an inch. */
    public final void writePng(OutputStream out) throws IOException {
        Pdf.writePng(Pdf.of(draw()), out);
    }

    /** Returns all its numbers, a row for each point. */
    public final String csv() {
        return csv(true);
    }

    /** Returns the rows of {@link #csv} that are drawn. */
    public final String drawnCsv() {
        return csv(false);
    }

    abstract String csv(boolean whole);

    abstract Drawing draw();

    abstract List<String> omissions();
}
