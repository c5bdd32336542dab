package meanfield.cli;

import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. */
final class TextTable {
    private static final String GAP = "   ";

    private final String alignments;
    private final List<List<String>> rows = new ArrayList<>();

    /** Takes a letter for each column: {@code l} for flush left, {@code r} for flush right. */
    TextTable(String alignments) {
        this.alignments = alignments;
    }

    /** Adds a row, which may leave out cells at its end. */
    void add(String... cells) {
        rows.add(List.of(cells));
    }

    /** Returns the indented lines, or nothing if there are no rows. */
    String render() {
        int[] widths = new int[alignments.length()];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        var text = new StringBuilder();
        for (List<String> row : rows) {
            var line = new StringBuilder("  ");
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - cell.length());
                line.append(alignments.charAt(column) == 'l' ? cell + padding : padding + cell)
                        .append(GAP);
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
