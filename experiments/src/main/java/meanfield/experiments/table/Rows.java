package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    private final List<String> lines = new ArrayList<>();
    private final NavigableMap<Integer, String> comments = new TreeMap<>();
    private final Separator separator;
    private final JsonParser parser;
    private int nextLine = 1;

    Rows(TextFile source) {
        file = source.path();
        source.text().lines().forEach(line -> lines.add(withoutComment(line)));
        separator = Separator.of(lines);
        parser = open(String.join("\n", lines));
    }

    Separator separator() {
        return separator;
    }

    /** Returns the next row that is not empty. */
    Optional<Row> next() {
        try {
            while (parser.nextToken() == JsonToken.START_ARRAY) {
                int line = nextLine++;
                List<String> cells = readCells(parser);
                if (!cells.isEmpty()) {
                    return Optional.of(new Row(line, cells));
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
                return new Row(comment.getKey(), names.nextToken() == null ? List.of() : readCells(names));
            }
        });
    }

    boolean startsWithQuote(Row row) {
        return lines.get(row.line() - 1).stripLeading().startsWith("\"");
    }

    @Override
    public void close() {
        parser.close();
    }

    private String withoutComment(String line) {
        if (line.indexOf('#') < 0) {
            return line;
        }
        Matcher comment = COMMENT.matcher(line);
        if (!comment.matches()) {
            return line;
        }
        String before = comment.group(1) == null ? "" : comment.group(1);
        if (before.isBlank()) {
            comments.put(lines.size() + 1, comment.group(2));
        }
        return before;
    }

    private JsonParser open(String text) {
        CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(separator.symbol);
        var context = new ObjectReadContext.Base() {
            @Override
            public FormatSchema getSchema() {
                return schema;
            }
        };
        return CSV.createParser(context, separator == Separator.SPACE ? text.replace('\t', ' ') : text);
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
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }
}
