package meanfield.particles.moment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Tile;

/**
 * The monomials of one degree, ordered by their highest variable. A table holds them after those of all lower degrees,
 * with one row for each monomial and one column for each point of a group.
 */
final class Monomials {
    private static final Kernels KERNELS = Kernels.get();
    private static final int WIDTH = Tile.SIZE;

    private final int degree;

    /** Row f is row parents[f] times the variable variables[f]. Row 0 is the constant 1. */
    private final int[] parents;

    private final int[] variables;

    /** By v: how many of them use only the first v + 1 variables in this order. */
    private final int[] within;

    private final List<Run> runs = new ArrayList<>();
    private final int first;
    private final boolean reversed;

    /** If {@code reversed}, the variables count from the last. */
    Monomials(int variableCount, int degree, boolean reversed) {
        this.degree = degree;
        this.reversed = reversed;
        parents = new int[(int) count(variableCount + 1, degree)];
        variables = new int[parents.length];
        within = new int[variableCount];
        Arrays.fill(within, 1);
        int start = 0;
        int next = 1;
        for (int level = 1; level <= degree; level++) {
            int parentStart = start;
            start = next;
            for (int v = 0; v < variableCount; v++) {
                for (int parent = 0; parent < within[v]; parent++, next++) {
                    parents[next] = parentStart + parent;
                    variables[next] = place(v);
                }
                runs.add(new Run(next - within[v], within[v], parentStart, place(v)));
                within[v] = next - start;
            }
        }
        first = start;
    }

    /** Returns how many monomials of this degree there are. */
    static double count(int variableCount, int degree) {
        double count = 1;
        for (int k = 1; k <= degree; k++) {
            count = count * (variableCount + k - 1.0) / k;
        }
        return count;
    }

    int count() {
        return parents.length - first;
    }

    /** Returns the variables of a monomial, with repeats. */
    int[] factors(int monomial) {
        return IntStream.iterate(first + monomial, row -> parents[row])
                .limit(degree)
                .map(row -> variables[row])
                .toArray();
    }

    /** Returns the number of the monomial that is this order's end of a sorted list of variables. */
    int indexOf(int[] sorted) {
        int index = 0;
        for (int k = 0; k < degree; k++) {
            index += (int) count(place(sorted[reversed ? sorted.length - 1 - k : k]), k + 1);
        }
        return index;
    }

    /** Returns how many monomials in the opposite order can complete this one to a sorted list of variables. */
    int partnersIn(Monomials opposite, int monomial) {
        return degree == 0 ? opposite.count() : opposite.within[opposite.place(variables[first + monomial])];
    }

    double[] newTable() {
        return new double[parents.length * WIDTH];
    }

    /** Returns the rows of a table that hold this degree. */
    Panel rows(double[] table) {
        return Panel.of(table, offset(0), WIDTH);
    }

    int offset(int monomial) {
        return (first + monomial) * WIDTH;
    }

    void evaluate(double[] coordinates, double[] table) {
        Arrays.fill(table, 0, WIDTH, 1);
        for (Run run : runs) {
            run.step(table, coordinates, table, false);
        }
    }

    /** Sets {@code slopes} to the derivative of the table as the points move in these directions. */
    void differentiate(double[] coordinates, double[] directions, double[] table, double[] slopes) {
        Arrays.fill(slopes, 0, WIDTH, 0);
        for (Run run : runs) {
            run.step(slopes, coordinates, slopes, false);
            run.step(table, directions, slopes, true);
        }
    }

    /** Adds the gradient of Σ weights · monomials. The weights are in this degree's rows, and the others are scratch. */
    void addGradient(double[] coordinates, double[] table, double[] weights, double[] gradient) {
        Arrays.fill(weights, 0, offset(0), 0);
        for (int k = runs.size() - 1; k >= 0; k--) {
            Run run = runs.get(k);
            KERNELS.multiplyRows(run.count, WIDTH, run.rows(weights), run.parents(table), run.variable(gradient), true);
            KERNELS.multiplyRows(
                    run.count, WIDTH, run.rows(weights), run.variable(coordinates), run.parents(weights), true);
        }
    }

    private int place(int variable) {
        return reversed ? within.length - 1 - variable : variable;
    }

    /** Neighbouring rows that are neighbouring parents times one variable. */
    private record Run(int first, int count, int firstParent, int variable) {
        Panel rows(double[] table) {
            return Panel.of(table, first * WIDTH, WIDTH);
        }

        Panel parents(double[] table) {
            return Panel.of(table, firstParent * WIDTH, WIDTH);
        }

        Panel variable(double[] coordinates) {
            return Panel.of(coordinates, variable * WIDTH, 0);
        }

        void step(double[] ofParents, double[] ofVariable, double[] out, boolean add) {
            KERNELS.multiplyRows(count, WIDTH, parents(ofParents), variable(ofVariable), rows(out), add);
        }
    }
}
