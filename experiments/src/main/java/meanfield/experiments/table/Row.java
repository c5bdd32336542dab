package meanfield.experiments.table;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One line of a table.
 *
 * @param line its number, from 1
 * @param cells stripped of spaces, up to the last that is not empty
 * @param fields the number of cells, with the empty ones at the end
 */
record Row(int line, List<String> cells, int fields) {
    static Row of(int line, List<String> cells) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return new Row(line, width == cells.size() ? cells : cells.subList(0, width), cells.size());
    }

    int width() {
        return cells.size();
    }

    /** Returns a cell, which is empty past the end of the row. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    boolean hasNumber() {
        return cells.stream().anyMatch(Cells::isNumber);
    }

    /** Tells whether the row holds words and no number, so that it cannot be a row of data with a fault in it. */
    boolean isText() {
        return !hasNumber() && cells.stream().anyMatch(Cells::isWord);
    }

    int valueCount() {
        return width() - Collections.frequency(cells, "");
    }

    /** A row that has all the values of a full row lacks none, so its empty cells only align it. */
    Row withoutDoubledTabs(int valuesOfFullRow) {
        if (valuesOfFullRow == 0 || width() == valuesOfFullRow || valueCount() != valuesOfFullRow) {
            return this;
        }
        int indent = indent();
        return of(
                line,
                IntStream.range(0, width())
                        .filter(column -> column < indent || !cell(column).isEmpty())
                        .mapToObj(this::cell)
                        .toList());
    }

    /** Counts the empty cells before the first that is not. */
    int indent() {
        return (int) cells.stream().takeWhile(String::isEmpty).count();
    }
}
