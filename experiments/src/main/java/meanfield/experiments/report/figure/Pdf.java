package meanfield.experiments.report.figure;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import meanfield.experiments.report.figure.Drawing.Anchor;
import meanfield.experiments.report.figure.Drawing.Area;
import meanfield.experiments.report.figure.Drawing.Boxes;
import meanfield.experiments.report.figure.Drawing.Pen;
import meanfield.experiments.report.figure.Drawing.Shape;
import meanfield.experiments.report.figure.Drawing.Strokes;
import meanfield.experiments.report.figure.Drawing.Words;
import meanfield.experiments.report.figure.Markup.Run;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.color.PDColor;
import org.apache.pdfbox.pdmodel.graphics.color.PDDeviceRGB;
import org.apache.pdfbox.pdmodel.graphics.state.PDExtendedGraphicsState;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.util.Matrix;

/** Spells a drawing as PDF, and turns that into pixels. */
final class Pdf {
    /** PDFBox carries this font, whose letters are as wide as those of the SVG's Helvetica. */
    private static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

    private static final float DOTS_PER_INCH = 600;
    private static final int ROUND = 1;

    private final PDPageContentStream page;
    private final PDFont font;
    private final CmapLookup glyphs;

    private Pdf(PDPageContentStream page, PDFont font, CmapLookup glyphs) {
        this.page = page;
        this.font = font;
        this.glyphs = glyphs;
    }

    static byte[] of(Drawing drawing) throws IOException {
        float scale = (float) (Drawing.PRINTED_WIDTH / Drawing.WIDTH);
        float height = (float) drawing.height() * scale;
        try (var document = new PDDocument();
                InputStream file = PDDocument.class.getResourceAsStream(FONT);
                TrueTypeFont face = new TTFParser().parse(new RandomAccessReadBuffer(file))) {
            var sheet = new PDPage(new PDRectangle((float) Drawing.PRINTED_WIDTH, height));
            document.addPage(sheet);
            // Without this, the file's identifier would hold the time of day.
            document.setDocumentId(0L);
            face.setEnableGsub(false);
            try (var page = new PDPageContentStream(document, sheet)) {
                page.transform(new Matrix(scale, 0, 0, -scale, 0, height));
                page.setLineCapStyle(ROUND);
                page.setLineJoinStyle(ROUND);
                var pdf = new Pdf(page, PDType0Font.load(document, face, true), face.getUnicodeCmapLookup());
                for (Shape shape : drawing.shapes()) {
                    pdf.add(shape);
                }
            }
            var bytes = new ByteArrayOutputStream();
            document.save(bytes);
            return bytes.toByteArray();
        }
    }

    static void writePng(byte[] pdf, OutputStream out) throws IOException {
        try (PDDocument document = Loader.loadPDF(pdf)) {
            BufferedImage image = new PDFRenderer(document).renderImageWithDPI(0, DOTS_PER_INCH);
            ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
            try (var stream = new MemoryCacheImageOutputStream(out)) {
                writer.setOutput(stream);
                writer.write(new IIOImage(image, null, resolution(writer, image)));
            } finally {
                writer.dispose();
            }
        }
    }

    /** A PNG that does not state its resolution is laid out at 72 dots an inch, and journals refuse it. */
    private static IIOMetadata resolution(ImageWriter writer, BufferedImage image) throws IOException {
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
        var size = new IIOMetadataNode("pHYs");
        String perMetre = Long.toString(Math.round(DOTS_PER_INCH / 0.0254));
        size.setAttribute("pixelsPerUnitXAxis", perMetre);
        size.setAttribute("pixelsPerUnitYAxis", perMetre);
        size.setAttribute("unitSpecifier", "meter");
        var root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        root.appendChild(size);
        metadata.mergeTree(root.getNodeName(), root);
        return metadata;
    }

    private void add(Shape shape) throws IOException {
        page.saveGraphicsState();
        if (shape instanceof Strokes strokes) {
            stroke(strokes);
        } else if (shape instanceof Boxes boxes) {
            page.setNonStrokingColor(colour(boxes.rgb()));
            for (double[] box : boxes.boxes()) {
                page.addRect((float) box[0], (float) box[1], (float) box[2], (float) box[3]);
            }
            page.fill();
        } else if (shape instanceof Area area) {
            var translucent = new PDExtendedGraphicsState();
            translucent.setNonStrokingAlphaConstant((float) Area.OPACITY);
            page.setGraphicsStateParameters(translucent);
            page.setNonStrokingColor(colour(area.rgb()));
            follow(area.outlines());
            page.fill();
        } else {
            write((Words) shape);
        }
        page.restoreGraphicsState();
    }

    private void stroke(Strokes strokes) throws IOException {
        Pen pen = strokes.pen();
        page.setStrokingColor(colour(pen.rgb()));
        page.setLineWidth((float) pen.width());
        if (pen.dash() > 0) {
            page.setLineDashPattern(new float[] {(float) pen.dash(), (float) pen.gap()}, 0);
        }
        if (pen.opacity() < 1) {
            var translucent = new PDExtendedGraphicsState();
            translucent.setStrokingAlphaConstant((float) pen.opacity());
            page.setGraphicsStateParameters(translucent);
        }
        follow(strokes.lines());
        page.stroke();
    }

    private void follow(List<double[]> lines) throws IOException {
        for (double[] line : lines) {
            page.moveTo((float) line[0], (float) line[1]);
            for (int k = 2; k < line.length; k += 2) {
                page.lineTo((float) line[k], (float) line[k + 1]);
            }
            if (line.length == 2) {
                page.lineTo((float) line[0] + 0.01f, (float) line[1]);
            }
        }
    }

    private void write(Words words) throws IOException {
        List<Run> runs = Markup.runs(words.markup());
        double width = 0;
        for (Run run : runs) {
            width += width(run);
        }
        double before = switch (words.anchor()) {
            case START -> 0;
            case MIDDLE, UPWARD -> width / 2;
            case END -> width;
        };
        page.setNonStrokingColor(colour(Colour.BLACK.rgb()));
        page.transform(
                words.anchor() == Anchor.UPWARD
                        ? new Matrix(0, -1, -1, 0, (float) words.x(), (float) (words.y() + before))
                        : new Matrix(1, 0, 0, -1, (float) (words.x() - before), (float) words.y()));
        double x = 0;
        for (Run run : runs) {
            Optional<Outline> outline = outline(run);
            if (outline.isPresent()) {
                outline.get().fill(page, x, run.rise());
            } else {
                page.beginText();
                page.setFont(font, (float) run.size());
                page.newLineAtOffset((float) x, (float) run.rise());
                page.showText(printable(run.text()));
                page.endText();
            }
            x += width(run);
        }
    }

    private double width(Run run) throws IOException {
        Optional<Outline> outline = outline(run);
        return outline.isPresent()
                ? outline.get().width()
                : font.getStringWidth(printable(run.text())) / 1000 * run.size();
    }

    /** The embedded font has Latin, Greek and Cyrillic letters. Others are drawn from an installed one. */
    private Optional<Outline> outline(Run run) {
        return printable(run.text()).equals(run.text()) ? Optional.empty() : Outline.of(run.text(), run.size());
    }

    /** Puts a question mark for each letter that the embedded font lacks. */
    private String printable(String text) {
        var printable = new StringBuilder();
        text.codePoints().forEach(letter -> printable.appendCodePoint(glyphs.getGlyphId(letter) == 0 ? '?' : letter));
        return printable.toString();
    }

    private static PDColor colour(int rgb) {
        float[] parts = {(rgb >> 16) / 255f, ((rgb >> 8) & 0xff) / 255f, (rgb & 0xff) / 255f};
        return new PDColor(parts, PDDeviceRGB.INSTANCE);
    }
}
