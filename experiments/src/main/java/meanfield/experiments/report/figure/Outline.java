package meanfield.experiments.report.figure;

import java.awt.Font;
import java.awt.GraphicsEnvironment;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.pdfbox.pdmodel.PDPageContentStream;

/** Text as filled shapes, for letters that only one of the machine's own fonts has. */
record Outline(TextLayout layout) {
    /** How far the straight pieces may stray from a curve. A pixel of the PNG is about 0.2. */
    private static final double FLATNESS = 0.01;

    /** Returns the text in the first installed font that has all its letters, if there is one. */
    static Optional<Outline> of(String text, double size) {
        try {
            var exact = new FontRenderContext(null, true, true);
            return Stream.concat(
                            Stream.of(new Font(Font.SANS_SERIF, Font.PLAIN, 1)),
                            Stream.of(GraphicsEnvironment.getLocalGraphicsEnvironment()
                                    .getAllFonts()))
                    .filter(font -> font.canDisplayUpTo(text) < 0)
                    .findFirst()
                    .map(font -> new Outline(new TextLayout(text, font.deriveFont((float) size), exact)));
        } catch (RuntimeException | InternalError | LinkageError noFonts) {
            // Java has no one exception for a machine without fonts or the libraries that read them.
            return Optional.empty();
        }
    }

    double width() {
        return layout.getAdvance();
    }

    /** Fills the letters from this point of their baseline, where y runs upward. */
    void fill(PDPageContentStream page, double x, double y) throws IOException {
        var placed = new AffineTransform(1, 0, 0, -1, x, y);
        float[] point = new float[6];
        for (PathIterator path = layout.getOutline(null).getPathIterator(placed, FLATNESS);
                !path.isDone();
                path.next()) {
            switch (path.currentSegment(point)) {
                case PathIterator.SEG_MOVETO -> page.moveTo(point[0], point[1]);
                case PathIterator.SEG_LINETO -> page.lineTo(point[0], point[1]);
                default -> page.closePath();
            }
        }
        page.fill();
    }
}
