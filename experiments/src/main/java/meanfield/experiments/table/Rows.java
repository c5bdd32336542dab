package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;
import tools.jackson.core.FormatSchema;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.csv.CsvFactory;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** The rows of a file, one by one, without its comments and empty rows. */
final class Rows implements AutoCloseable {
    private static final CsvFactory CSV =
            CsvFactory.builder().enable(CsvReadFeature.TRIM_SPACES).build();

    /** A comment fills a line or follows numbers and a space. A spreadsheet's #N/A is a value, not a comment. */
    private static final Pattern COMMENT =
            Pattern.compile("([-+.,;\"eE\\d\\s]*\\s)?(?!" + Cells.SPREADSHEET_ERROR + ")#+(.*)", Pattern.DOTALL);

    private final Path file;

    /** Without comments. One string, since a million of them would keep the garbage collector busy. */
    private final String text;

    private final NavigableMap<Integer, String> comments = new TreeMap<>();
    private final BitSet emptyQuotes = new BitSet();
    private final Separator separator;
    private final JsonParser parser;
    private int nextLine = 1;

    Rows(TextFile source) {
        file = source.path();
        text = withoutComments(source.text());
        if (text.contains("\"\"")) {
            Iterator<String> lines = text.lines().iterator();
            for (int line = 1; lines.hasNext(); line++) {
                emptyQuotes.set(line, lines.next().strip().equals("\"\""));
            }
        }
        separator = Separator.of(text.lines());
        parser = open(text);
    }

    Separator separator() {
        return separator;
    }

    /** Returns the next row that is not empty, or is {@code ""}, as pandas writes a single missing value. */
    Optional<Row> next() {
        try {
            while (parser.nextToken() == JsonToken.START_ARRAY) {
                int line = nextLine++;
                Row row = Row.of(line, readCells(parser));
                if (row.width() > 0 || emptyQuotes.get(line)) {
                    return Optional.of(row);
                }
            }
            return Optional.empty();
        } catch (JacksonException failure) {
            throw new InputException(
                    file,
                    nextLine - 1,
                    "the quotes do not pair up; close them, or put # before a line that is no data");
        }
    }

    /** Returns the last comment above a line, split like a row: NumPy writes its header there. */
    Optional<Row> commentAbove(int line) {
        return Optional.ofNullable(comments.lowerEntry(line)).map(comment -> {
            try (JsonParser names = open(comment.getValue().replace("\"", ""))) {
                return Row.of(comment.getKey(), names.nextToken() == null ? List.of() : readCells(names));
            }
        });
    }

    /** Returns the first line of a row as it stands in the file. */
    String source(Row row) {
        return text.lines().skip(row.line() - 1L).findFirst().orElse("").strip();
    }

    /** Returns the lines that are not blank, without comments. */
    Stream<String> lines() {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty());
    }

    @Override
    public void close() {
        parser.close();
    }

    /** Also makes every line end in a line feed alone. */
    private String withoutComments(String given) {
        if (given.indexOf('#') < 0 && given.indexOf('\r') < 0) {
            return given;
        }
        var kept = new StringBuilder(given.length());
        int number = 0;
        for (Iterator<String> lines = given.lines().iterator(); lines.hasNext(); ) {
            kept.append(number == 0 ? "" : "\n").append(withoutComment(lines.next(), ++number));
        }
        return kept.toString();
    }

    private String withoutComment(String line, int number) {
        if (line.indexOf('#') < 0) {
            return line;
        }
        Matcher comment = COMMENT.matcher(line);
        if (!comment.matches()) {
            return line;
        }
        String before = comment.group(1) == null ? "" : comment.group(1);
        if (before.isBlank()) {
            comments.put(number, comment.group(2));
        }
        return before;
    }

    private JsonParser open(String rows) {
        CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(separator.symbol);
        var context = new ObjectReadContext.Base() {
            @Override
            public FormatSchema getSchema() {
                return schema;
            }
        };
        return CSV.createParser(context, separator == Separator.SPACE ? rows.replace('\t', ' ') : rows);
    }

    private List<String> readCells(JsonParser record) {
        var cells = new ArrayList<String>();
        while (record.nextToken() == JsonToken.VALUE_STRING) {
            String cell = record.getString();
            for (int at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) {
                nextLine++;
            }
            if (separator != Separator.SPACE || !cell.isEmpty()) {
                cells.add(cell.replace('\u00A0', ' ').strip());
            }
        }
        return cells;
    }
}
