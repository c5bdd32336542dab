package meanfield.particles.exact;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Tile;

/**
 * The products of powers of up to two coordinates, up to a degree. Those of even degree come first, and each parity is
 * in order of degree, so that the ones that an even or odd kernel needs stand together.
 */
final class Powers {
    private final int firstCoordinate;
    private final List<List<Integer>> exponents = new ArrayList<>();
    private final Map<List<Integer>, Integer> rows = new HashMap<>();

    /** In an order in which they can be computed: a row, and the row and the variable whose product it is. */
    private final List<int[]> products = new ArrayList<>();

    /** By coordinate: the step of its exponent, which is 2 where only even powers occur. */
    private final int[] steps;

    Powers(int firstCoordinate, int[] steps, int degree) {
        this.firstCoordinate = firstCoordinate;
        this.steps = steps;
        list(List.of(), degree);
        exponents.sort(
                Comparator.<List<Integer>>comparingInt(each -> sum(each) % 2).thenComparingInt(Powers::sum));
        exponents.forEach(each -> rows.put(each, rows.size()));
        exponents.stream().skip(1).sorted(Comparator.comparingInt(Powers::sum)).forEach(each -> {
            int k = each.get(0) > 0 ? 0 : 1;
            products.add(new int[] {row(each), row(shifted(each, k, -steps[k])), k});
        });
    }

    int count() {
        return exponents.size();
    }

    int degree(int row) {
        return sum(exponents.get(row));
    }

    /** Returns the exponent of a coordinate, which is 0 for one that is not among these. */
    int exponent(int row, int coordinate) {
        return owns(coordinate) ? exponents.get(row).get(coordinate - firstCoordinate) : 0;
    }

    /** Returns the row with one more step of a coordinate, or the same if the coordinate is not among these. */
    int raised(int row, int coordinate) {
        int k = coordinate - firstCoordinate;
        return owns(coordinate) ? row(shifted(exponents.get(row), k, steps[k])) : row;
    }

    /** Fills a table, with a column for each point of a group, with its first row times each product. */
    void evaluate(double[][] variables, int group, double[] table) {
        Panel rows = Panel.of(table, 0, Tile.SIZE);
        for (int[] product : products) {
            Panel variable = Panel.of(variables[firstCoordinate + product[2]], group * Tile.SIZE, 0);
            Kernels.get()
                    .multiplyRows(1, Tile.SIZE, rows.from(product[1], 0), variable, rows.from(product[0], 0), false);
        }
    }

    private boolean owns(int coordinate) {
        return coordinate >= firstCoordinate && coordinate < firstCoordinate + steps.length;
    }

    private int row(List<Integer> exponent) {
        return rows.getOrDefault(exponent, -1);
    }

    private void list(List<Integer> begun, int degreeLeft) {
        if (begun.size() == steps.length) {
            exponents.add(begun);
            return;
        }
        for (int power = 0; power <= degreeLeft; power += steps[begun.size()]) {
            List<Integer> longer = new ArrayList<>(begun);
            longer.add(power);
            list(longer, degreeLeft - power);
        }
    }

    private static List<Integer> shifted(List<Integer> exponent, int place, int change) {
        return IntStream.range(0, exponent.size())
                .mapToObj(k -> exponent.get(k) + (k == place ? change : 0))
                .toList();
    }

    private static int sum(List<Integer> exponent) {
        return exponent.stream().mapToInt(Integer::intValue).sum();
    }
}
