package meanfield.experiments.table;

import java.util.List;

/** The cells of one line, stripped of spaces, up to the last that is not empty. Lines count from 1. */
record Row(int line, List<String> cells) {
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

    /** Counts the empty cells before the first that is not. */
    int indent() {
        return (int) cells.stream().takeWhile(String::isEmpty).count();
    }
}
