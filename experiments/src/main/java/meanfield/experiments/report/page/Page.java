package meanfield.experiments.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Figure;
import meanfield.experiments.report.figure.Markup;

/** A page that is filled from top to bottom. Text is {@link Markup} unless it is said to be verbatim, and is never HTML. */
public final class Page {
    /** The start of every page, by which a file is known to be one. */
    static final String SIGNATURE = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="generator" content="meanfield">
            """;

    private static final int LETTERS_IN_A_COLUMN = 72;
    private static final int LETTERS_ON_A_PHONE = 40;

    private final String title;
    private final String finding;
    private final List<Figure> figures = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final List<Supplier<String>> parts = new ArrayList<>();

    /**
     * Starts a page.
     *
     * @param title the name of what was run, verbatim
     * @param finding the sentence that the page opens with
     */
    public Page(String title, String finding) {
        this.title = title;
        this.finding = finding;
    }

    public Page heading(String text) {
        return add(element("h2", Markup.html(text)));
    }

    public Page paragraph(String text) {
        return add(element("p", Markup.html(text)));
    }

    /** Adds a list of verbatim sentences, unless there are none. */
    public Page notes(List<String> sentences) {
        var items = new StringBuilder();
        sentences.forEach(sentence -> items.append(element("li", Markup.escape(sentence))));
        return sentences.isEmpty() ? this : add(element("ul", items));
    }

    /** Adds a figure, whose name no other has. Figures that follow one another stand side by side where there is room. */
    public Page figure(Figure figure) {
        String name = figure.caption().name();
        Checks.require(names.add(name.toLowerCase(Locale.ROOT)), "the page has a figure named " + name + " already");
        figures.add(figure);
        int number = figures.size();
        parts.add(() -> html(figure, number));
        return this;
    }

    /** Adds a table. A narrow one stands beside a figure that is left over. */
    public Page table(List<String> header, List<List<String>> rows) {
        var table = new StringBuilder(row("th", header));
        rows.forEach(row -> table.append(row("td", row)));
        int letters = IntStream.range(0, header.size())
                .map(column -> Stream.concat(Stream.of(header), rows.stream())
                        .mapToInt(row -> column < row.size() ? row.get(column).length() + 3 : 0)
                        .max()
                        .orElse(0))
                .sum();
        // On a phone, a last column of words gets a line of its own, so that no verdict lies out of sight.
        boolean folds = letters > LETTERS_ON_A_PHONE
                && header.size() <= 4
                && rows.stream().allMatch(row -> row.get(row.size() - 1).matches("(?s)\\p{L}.*"));
        String classes = "table" + (letters <= LETTERS_IN_A_COLUMN ? " narrow" : "") + (folds ? " folds" : "");
        return add("<div class=\"" + classes + "\">" + element("table", table) + "</div>\n");
    }

    /** Adds verbatim lines in a font of fixed width. */
    public Page listing(List<String> lines) {
        return add(element("pre", Markup.escape(String.join("\n", lines))));
    }

    public String finding() {
        return finding;
    }

    public List<Figure> figures() {
        return List.copyOf(figures);
    }

    public String html() {
        var html = new StringBuilder(SIGNATURE);
        html.append("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
        html.append(element("title", Markup.escape(title))).append(element("style", resource("page.css")));
        html.append("</head>\n<body>\n<main>\n")
                .append(element("h1", Markup.html(finding.replace(" = ", "\u00a0=\u00a0"))));
        parts.forEach(part -> html.append(part.get()));
        html.append("</main>\n").append(element("script", resource("page.js")));
        return html.append("</body>\n</html>\n").toString();
    }

    private Page add(String html) {
        parts.add(() -> html);
        return this;
    }

    private static String html(Figure figure, int number) {
        Caption caption = figure.caption();
        return String.join(
                "",
                "<figure id=\"",
                caption.name(),
                "\">\n",
                element("h3", element("span", Integer.toString(number)) + Markup.html(caption.title())),
                figure.html(),
                "<pre hidden class=\"csv\">",
                Markup.escape(figure.drawnCsv()),
                "</pre>\n",
                element("figcaption", Markup.html(caption.text())),
                "</figure>\n");
    }

    private static String row(String tag, List<String> cells) {
        var row = new StringBuilder();
        cells.forEach(cell -> row.append(element(tag, Markup.html(cell))));
        return element("tr", row);
    }

    private static String element(String tag, CharSequence html) {
        return String.join("", "<", tag, ">", html, "</", tag, ">\n");
    }

    private static String resource(String name) {
        try (InputStream file = Page.class.getResourceAsStream(name)) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
