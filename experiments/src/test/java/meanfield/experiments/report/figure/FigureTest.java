package meanfield.experiments.report.figure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import meanfield.experiments.report.figure.Drawing.Spot;
import meanfield.experiments.report.figure.Ruler.Tick;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FigureTest {
    private static final Caption CAPTION = new Caption("figure", "A title", "");
    private static final Axis TIME = Axis.linear("t", "time");
    private static final Axis ERROR = Axis.log("error", "error");

    @ParameterizedTest
    @CsvSource({
        "LINEAR, 0, 10, 0 2 4 6 8 10",
        "LINEAR, -0.3, 0.3, −0.3 −0.2 −0.1 0 0.1 0.2 0.3",
        "LINEAR, 100000, 100000.5, 100000 100000.1 100000.2 100000.3 100000.4 100000.5",
        "LOG, 1e-6, 1e-2, 10^{−6} 10^{−5} 10^{−4} 10^{−3} 10^{−2}",
        "LOG, 128, 2048, 200 500 1000 2000",
        "EXP, 0, 0.7, 1 1.2 1.4 1.6 1.8 2",
        "EXP, 0, 2000, 1 10^{200} 10^{400} 10^{600} 10^{800}"
    })
    void ticksAreRoundNumbers(Axis.Scale scale, double low, double high, String labels) {
        Ruler ruler = Ruler.around(new Axis("x", "x", scale), new double[] {low, high}, 0);
        assertThat(ruler.ticks(7)).extracting(Tick::label).containsExactly(labels.split(" "));
    }

    @Test
    void anAutomaticAxisIsLogarithmicOnlyForAWideRange() {
        Axis axis = Axis.auto("x", "x");
        assertThat(axis.fittedTo(new double[] {0, 1, 10}).scale()).isEqualTo(Axis.Scale.LINEAR);
        assertThat(axis.fittedTo(new double[] {0, 1, 100}).scale()).isEqualTo(Axis.Scale.LOG);
    }

    @Test
    void aTickLiesWhereItsValueDoes() {
        Ruler ruler = Ruler.around(Axis.exp("x", "x"), new double[] {0, Math.log(1e4)}, 0);
        Tick hundred = ruler.ticks(7).get(2);
        assertThat(hundred.label()).isEqualTo("100");
        assertThat(hundred.fraction()).isCloseTo(0.5, within(1e-12));
        assertThat(ruler.fraction(Math.log(100))).isCloseTo(0.5, within(1e-12));
    }

    @ParameterizedTest
    @EnumSource(Axis.Scale.class)
    void anyTwoValuesGetDistinctTicksAndAPlaceInside(Axis.Scale scale) {
        double[] awkward = {
            -Double.MAX_VALUE,
            -1e300,
            -1,
            -1e-320,
            0,
            Double.MIN_VALUE,
            1e-300,
            1e-17,
            1,
            1 + 1e-15,
            1 + 1e-9,
            3,
            11,
            800,
            800.1,
            1e9,
            1e300,
            Double.MAX_VALUE
        };
        for (double first : awkward) {
            for (double second : awkward) {
                Ruler ruler = Ruler.around(new Axis("x", "x", scale), new double[] {first, second}, 0.04);
                List<Tick> ticks = ruler.ticks(7);
                assertThat(ticks).as("%s to %s", first, second).hasSizeBetween(2, 9);
                assertThat(ticks).extracting(Tick::label).doesNotHaveDuplicates();
                assertThat(ticks).allSatisfy(tick -> assertThat(tick.fraction()).isBetween(-1e-4, 1.0001));
                assertThat(ruler.ticksAlong(200)).hasSizeLessThan(10);
                assertThat(ruler.fraction(first)).isBetween(0.0, 1.0);
            }
        }
    }

    @Test
    void aZeroOnALogarithmicAxisIsLeftOutAndSaidToBe() {
        Figure figure = line("gap", new double[] {0, 1, 100});
        assertThat(spots(figure)).extracting(Spot::value).containsExactly("1", "100");
        assertThat(figure.caption().text()).contains("leaves out one value");
        assertThat(figure.csv()).isEqualTo("series,t,error\ngap,0.0,0.0\ngap,1.0,1.0\ngap,2.0,100.0\n");
    }

    @Test
    void nothingButZerosIsDrawnOnALinearAxis() {
        Figure figure = line("gap", new double[3]);
        assertThat(spots(figure)).extracting(Spot::value).containsExactly("0", "0", "0");
        assertThat(figure.caption().text()).isEmpty();
    }

    @Test
    void aLongLineIsThinnedButKeepsItsSpike() {
        double[] values = new double[100_001];
        Arrays.fill(values, 1);
        values[54_321] = 7;
        Figure figure = line("gap", values);
        assertThat(spots(figure)).hasSizeLessThan(410).extracting(Spot::value).contains("7");
        assertThat(figure.caption().text()).contains("thinned");
        assertThat(figure.csv()).hasLineCount(100_002);
        assertThat(figure.drawnCsv().lines()).hasSize(spots(figure).size() + 1).contains("gap,54321.0,7.0");
    }

    @Test
    void errorBarsAreInTheNumbers() {
        double[] x = {1, 2};
        Figure figure = new Plot(
                CAPTION,
                TIME,
                ERROR,
                List.of(
                        Trace.points("mean", Colour.BLUE, x, x)
                                .withErrorBars(new double[] {-1, 1.5}, new double[] {3, 2.5}),
                        Trace.dashed("m^{−1}", Colour.GREY, x, x).withKey("fit")));
        assertThat(figure.csv().lines())
                .containsExactly(
                        "series,t,error,low,high",
                        "mean,1.0,1.0,-1.0,3.0",
                        "mean,2.0,2.0,1.5,2.5",
                        "fit,1.0,1.0,,",
                        "fit,2.0,2.0,,");
        assertThat(spots(figure)).extracting(Spot::value).contains("2 (1.5 to 2.5)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            =1+1      | '=1+1
            ` @SUM(1)`| '@SUM(1)
            a, "b"    | "a, ""b\"""
            a;=1      | "a;=1"
            """)
    void textStaysTextInASpreadsheet(String label, String cell) {
        assertThat(line(label, new double[] {1}).csv()).endsWith("\n" + cell + ",0.0,1.0\n");
    }

    @Test
    void thePdfHoldsTheWordsAndThePngItsPicture() throws IOException {
        double[] values = {1, 2};
        Figure figure = new Plot(
                CAPTION,
                Axis.linear("t", "‖Ψ‖ ≤ ∫Γ, √σ − λ × ∂ψ Δτ Grönwall’s \uFDD0"),
                ERROR,
                List.of(Trace.line("gap", Colour.BLUE, values, values)));
        var pdf = new ByteArrayOutputStream();
        figure.writePdf(pdf);
        try (PDDocument document = Loader.loadPDF(pdf.toByteArray())) {
            assertThat(new PDFTextStripper().getText(document)).contains("‖Ψ‖ ≤ ∫Γ, √σ − λ × ∂ψ Δτ Grönwall’s ?");
        }
        var png = new ByteArrayOutputStream();
        figure.writePng(png);
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(png.toByteArray()));
        assertThat(image.getWidth()).isBetween(2099, 2100);
        // 600 dots an inch are 23,622 or 0x5C46 a metre.
        assertThat(png.toByteArray()).containsSequence('p', 'H', 'Y', 's', 0, 0, 0x5C, 0x46, 0, 0, 0x5C, 0x46, 1);
        double scale = image.getWidth() / Drawing.WIDTH;
        for (Spot spot : spots(figure)) {
            assertThat(image.getRGB((int) (spot.x() * scale), (int) (spot.y() * scale)) & 0xffffff)
                    .isEqualTo(Colour.BLUE.rgb());
        }
    }

    @Test
    void lettersThatOnlyAnInstalledFontHasAreDrawn() throws IOException {
        String georgian = "წონა";
        assumeThat(Outline.of(georgian, 10))
                .as("a font with Georgian letters, such as DejaVu Sans")
                .isPresent();
        assertThat(png(georgian))
                .isNotEqualTo(png("????"))
                .isNotEqualTo(png(""))
                .isNotEqualTo(png("ასაკ"));
    }

    @Test
    void aColumnsNameIsNoMarkupAndFitsItsAxis() {
        assertThat(Markup.html(Axis.ofColumn("a_{b}^{2}").label())).isEqualTo("a_{b}^{2}");
        Axis wordy = Axis.ofColumn("体重".repeat(200));
        assertThat(wordy.column()).hasSize(400);
        assertThat(wordy.label()).startsWith("体重体重").endsWith("…").hasSizeLessThan(25);
    }

    private static byte[] png(String label) throws IOException {
        var png = new ByteArrayOutputStream();
        new Plot(CAPTION, Axis.ofColumn(label), ERROR, List.of()).writePng(png);
        return png.toByteArray();
    }

    private static Figure line(String label, double[] values) {
        double[] times = IntStream.range(0, values.length).asDoubleStream().toArray();
        return new Plot(CAPTION, TIME, ERROR, List.of(Trace.line(label, Colour.BLUE, times, values)));
    }

    private static List<Spot> spots(Figure figure) {
        return figure.draw().spots().stream()
                .flatMap(trace -> trace.spots().stream())
                .toList();
    }
}
