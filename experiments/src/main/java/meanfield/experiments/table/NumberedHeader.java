package meanfield.experiments.table;

import java.util.List;
import java.util.stream.IntStream;

/** Recognises a first row of numbers that may as well name the columns: years, wavelengths, or pandas's 0, 1, 2. */
final class NumberedHeader {
    /** Among so many rows of data, it is rare that the first alone holds whole numbers. */
    private static final int MANY_ROWS = 10;

    private NumberedHeader() {}

    /** Judges by the cells that are numbers, since a header may have words beside them. */
    static boolean isPossible(List<Row> rows) {
        if (rows.size() < 2) {
            return false;
        }
        List<String> first = numbers(rows.get(0));
        List<String> second = numbers(rows.get(1));
        double[] steps = steps(first);
        if (!areWhole(first)) {
            // Writing 0.0 for the 0 of 0, 1, 2 says that the row is data.
            return first.size() > 3
                    && riseEvenly(steps)
                    && !riseEvenly(steps(second))
                    && !(first.get(0).equals("0.0") && first.get(1).equals("1"));
        }
        List<Row> below = rows.subList(1, rows.size());
        long wholeRows = below.stream().filter(row -> areWhole(numbers(row))).count();
        boolean fromZero =
                IntStream.range(0, first.size()).allMatch(i -> first.get(i).equals(Integer.toString(i)));
        boolean monotone = IntStream.range(0, steps.length).allMatch(i -> steps[i] > 0)
                || (steps.length > 1 && IntStream.range(0, steps.length).allMatch(i -> steps[i] < 0));
        long evenRows =
                below.stream().filter(row -> riseEvenly(steps(numbers(row)))).count();
        long yearRows = below.stream().filter(row -> areYears(numbers(row))).count();
        return (first.size() > 2 && riseEvenly(steps) && (fromZero || wholeRows < below.size()))
                || (first.size() > 3 && riseEvenly(steps) && evenRows == 0 && below.size() >= MANY_ROWS)
                || (first.size() > 1 && areYears(first) && 2 * yearRows < below.size())
                || (first.size() == 2 && fromZero && second.stream().noneMatch(Cells::isWhole))
                || (!first.isEmpty() && monotone && wholeRows == 0 && below.size() >= MANY_ROWS);
    }

    private static List<String> numbers(Row row) {
        return row.cells().stream().filter(Cells::isNumber).toList();
    }

    private static boolean areWhole(List<String> cells) {
        return cells.stream().allMatch(Cells::isWhole);
    }

    private static boolean areYears(List<String> cells) {
        return cells.stream().mapToDouble(Cells::parse).allMatch(year -> year >= 1800 && year <= 2100);
    }

    private static double[] steps(List<String> cells) {
        return IntStream.range(1, cells.size())
                .mapToDouble(i -> Cells.parse(cells.get(i)) - Cells.parse(cells.get(i - 1)))
                .toArray();
    }

    private static boolean riseEvenly(double[] steps) {
        return IntStream.range(0, steps.length).allMatch(i -> Math.abs(steps[i] - steps[0]) < 1e-9 * steps[0]);
    }
}
