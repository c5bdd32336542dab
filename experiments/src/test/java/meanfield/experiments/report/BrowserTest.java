package meanfield.experiments.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import meanfield.core.Progress;
import meanfield.experiments.Experiment;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.Plot;
import meanfield.experiments.report.figure.Trace;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.report.page.PageFiles;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** Opens pages from the disk in headless Chromium, as the reader of a mail would. */
class BrowserTest {
    @TempDir
    static Path folder;

    private static ChromeDriver browser;
    private static Page system;

    @BeforeAll
    static void start() throws IOException {
        browser = Chromium.start(folder);
        Path file = Files.writeString(folder.resolve("x.toml"), """
                kind = "system"
                system.at = [{ time = 0, D = [2, 0], H = [1, 0] }]
                time = { end = 2, steps = 2 }
                analysis.pairs = true
                """);
        Experiment.read(file).runInto(folder.resolve("out"), false, Progress.NONE);
        system = Report.of(folder.resolve("out"));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.quit();
        }
    }

    @AfterEach
    void nothingWentWrongAndNothingWasFetched() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @ParameterizedTest
    @CsvSource({"1280, 2", "360, 1"})
    void thePageFitsItsWindowAndEachWordItsFigure(int width, long columns) {
        open(system, width);
        assertThat(browser.findElement(By.cssSelector("main > :first-child")).getText())
                .contains("‖Ψ‖ = 7.389");
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        assertThat(browser.executeScript(
                        "return new Set([...document.querySelectorAll('figure')].map(f => f.offsetLeft)).size"))
                .isEqualTo(columns);
        assertThat(
                        browser.executeScript(
                                "return [...document.querySelectorAll('td')].every(cell => cell.getBoundingClientRect().right <= innerWidth)"))
                .isEqualTo(true);
        assertThat((List<?>) browser.executeScript("""
                const inside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
                return [...document.querySelectorAll('svg text')]
                    .filter(text => !inside(text.getBoundingClientRect(), text.ownerSVGElement.getBoundingClientRect()))
                    .map(text => text.textContent);
                """)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1280, 360})
    void hoverShowsEveryValueAtThatTime(int width) {
        open(system, width);
        // ‖Ψ‖ = e and ‖J‖ = e² at t = 1, which is the middle of the figure.
        assertThat(hover("norms")).contains("t = 1 ", "‖Ψ‖ 2.718", "‖J‖ 7.389", "Grönwall 7.389");
        assertThat(hover("pairs")).matches("t = 1, s = 1 ‖Ψt,s‖ 1");
    }

    @Test
    void theButtonsSaveTheFigureAndItsNumbers() throws IOException, InterruptedException {
        open(system, 1280);
        assertThat(save("csv")).hasContent(system.figures().get(0).csv());
        assertThat(save("svg"))
                .content(StandardCharsets.UTF_8)
                .startsWith("<svg xmlns=")
                .contains("Grönwall");
        BufferedImage image = ImageIO.read(save("png").toFile());
        assertThat(image.getWidth()).isEqualTo(2100);
        assertThat(image.getRGB(0, 0, 2100, image.getHeight(), null, 0, 2100)).contains(0xffffffff, 0xffd55e00);
    }

    @Test
    void usersTextStaysText() {
        String text = "</pre></title></script><b id=\"made\">&lt; 'x'";
        double[] values = {1, 2};
        Trace trace = Trace.line(text, Colour.BLUE, values, values);
        open(
                new Page(text, text)
                        .heading(text)
                        .paragraph(text)
                        .notes(List.of(text))
                        .listing(List.of(text))
                        .table(List.of(text), List.of(List.of(text)))
                        .figure(new Plot(
                                new Caption("plot", text, text),
                                Axis.linear(text, text),
                                Axis.linear("y", "y"),
                                List.of(trace, trace))),
                1280);
        assertThat(hover("plot")).startsWith(text + " = ").contains(" " + text + " ");
        assertThat(browser.findElements(By.id("made"))).isEmpty();
        assertThat(browser.getTitle()).isEqualTo(text);
        assertThat(browser.findElements(By.cssSelector("h1, h2, p, li, main > pre, th, td, figcaption")))
                .hasSize(8)
                .allSatisfy(element -> assertThat(element.getText()).isEqualTo(text));
    }

    private static void open(Page page, int width) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        browser.get(PageFiles.write(page, folder).toUri().toString());
    }

    private static String hover(String figure) {
        WebElement svg = browser.findElement(By.cssSelector("#" + figure + " svg"));
        browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", svg);
        new Actions(browser).moveToElement(svg).perform();
        return browser.findElement(By.cssSelector("#" + figure + " .tip"))
                .getText()
                .replaceAll("\\s+", " ");
    }

    private static Path save(String extension) throws InterruptedException {
        browser.findElement(By.cssSelector("button[title='Save norms." + extension + "']"))
                .click();
        // Chromium gives a download its name once it is whole.
        Path file = folder.resolve("norms." + extension);
        for (int wait = 0; wait < 1200 && file.toFile().length() == 0; wait++) {
            Thread.sleep(100);
        }
        return file;
    }
}
