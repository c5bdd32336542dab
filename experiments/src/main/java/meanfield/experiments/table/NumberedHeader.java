package meanfield.experiments.table;

import java.util.List;
import java.util.function.Predicate;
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
        long wholeRows = count(below, NumberedHeader::areWhole);
        boolean manyRows = below.size() >= MANY_ROWS;
        boolean fromZero =
                IntStream.range(0, first.size()).allMatch(i -> first.get(i).equals(Integer.toString(i)));
        boolean monotone = IntStream.range(0, steps.length).allMatch(i -> steps[i] > 0)
                || (steps.length > 1 && IntStream.range(0, steps.length).allMatch(i -> steps[i] < 0));

        boolean likePandas = fromZero
                && (first.size() > 2 || (first.size() == 2 && second.stream().noneMatch(Cells::isWhole)));
        boolean aboveDecimals = (first.size() > 2 && riseEvenly(steps) && wholeRows < below.size())
                || (!first.isEmpty() && monotone && wholeRows == 0 && manyRows);
        boolean onlyEvenRow =
                first.size() > 3 && riseEvenly(steps) && manyRows && count(below, row -> riseEvenly(steps(row))) == 0;
        boolean years =
                first.size() > 1 && areYears(first) && 2 * count(below, NumberedHeader::areYears) < below.size();
        return likePandas || aboveDecimals || onlyEvenRow || years;
    }

    private static long count(List<Row> rows, Predicate<List<String>> ofNumbers) {
        return rows.stream().map(NumberedHeader::numbers).filter(ofNumbers).count();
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
