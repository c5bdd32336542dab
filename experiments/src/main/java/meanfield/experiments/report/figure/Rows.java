package meanfield.experiments.report.figure;

import java.util.List;
import meanfield.experiments.table.Csv;
import tools.jackson.core.io.NumberOutput;

/** The CSV of a figure, in which text stays text for a spreadsheet and numbers read back to the same bits. */
final class Rows {
    private final StringBuilder csv = new StringBuilder();

    Rows(List<String> columns) {
        add(columns);
    }

    /** Adds a row of words and then numbers. A number that is not finite leaves its cell empty. */
    void add(List<String> words, double... numbers) {
        for (String word : words) {
            csv.append(Csv.cell(word)).append(',');
        }
        for (double number : numbers) {
            csv.append(Double.isFinite(number) ? NumberOutput.toString(number, true) : "")
                    .append(',');
        }
        csv.setCharAt(csv.length() - 1, '\n');
    }

    @Override
    public String toString() {
        return csv.toString();
    }
}
