package meanfield.particles.exact;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;
import org.hipparchus.util.CombinatoricsUtils;

/**
 * A polynomial kernel at a cost linear in the nodes. By the multinomial theorem,
 * E q(a·b + s s′ t) = Σ_k strength_k x_k(a, s) x_k(b, s′) over the monomials x_k in the overlaps and s², so ρ acts
 * through its moments alone. A monomial is one of the first coordinates times one of the others.
 */
final class Moments {
    /** Groups of points are summed in parts of so many, whatever the number of threads. */
    private static final int GROUPS_PER_PART = 8;

    private final Polynomial kernel;
    private final int rank;

    /** From this coordinate on only even powers occur, so the variables are the squares. */
    private final int firstSquared;

    private final Powers left;
    private final Powers right;
    private final Terms terms;
    private final double[] strengths;
    private final Map<List<Integer>, Derivative> derivatives = new ConcurrentHashMap<>();
    private final Queue<Tables> spareTables = new ConcurrentLinkedQueue<>();

    Moments(Polynomial kernel, Span span, Symmetry symmetry) {
        this.kernel = kernel;
        rank = span.rank();
        firstSquared = symmetry == Symmetry.MIRRORS ? 0 : rank;
        int[] steps =
                IntStream.range(0, span.reducedDimension()).map(this::step).toArray();
        int split = steps.length / 2;
        left = new Powers(0, Arrays.copyOf(steps, split), kernel.degree());
        right = new Powers(split, Arrays.copyOfRange(steps, split, steps.length), kernel.degree());
        terms = terms(0);
        strengths = new double[terms.size()];
        terms.forEach((row, column, index) -> strengths[index] = strength(row, column, span.rest()));
    }

    /** Returns roughly what a node's part in the moments and its gradient take, in nanoseconds of one core. */
    static double cost(Polynomial kernel, Span span, Symmetry symmetry) {
        int step = symmetry == Symmetry.MIRRORS ? 2 : 1;
        int dimension = span.reducedDimension();
        double monomials = 0;
        for (int degree = 0; degree <= kernel.degree(); degree++) {
            int least = dimension > span.rank() ? 0 : degree;
            for (int rest = degree; rest >= least && kernel.coefficient(degree) != 0; rest -= 2) {
                monomials +=
                        CombinatoricsUtils.binomialCoefficientDouble(rest / step + span.rank() - 1, span.rank() - 1);
            }
        }
        double tables = StrictMath.pow(kernel.degree() / step + 1, dimension / 2.0);
        return (dimension + 1) * (0.06 * monomials + 0.1 * tables);
    }

    /** Returns the interaction of nodes with these masses. */
    Interaction of(double[] masses) {
        return new Interaction() {
            @Override
            public double[] summarise(double[] nodes) {
                return Parts.sum(nodes, masses, Moments.this::sum);
            }

            @Override
            public ReducedPotential field(double[] moments) {
                double[] coefficients = coefficients(moments);
                return (order, targets, sums) -> add(coefficients, order, targets, sums);
            }

            @Override
            public double square(double[] moments) {
                return -Vectors.dot(coefficients(moments), moments);
            }
        };
    }

    private double[] coefficients(double[] moments) {
        double[] coefficients = new double[strengths.length];
        Arrays.setAll(coefficients, term -> -strengths[term] * moments[term]);
        return coefficients;
    }

    private double[] sum(Columns nodes, double[] masses) {
        double[][] parts = new double[(nodes.groups() + GROUPS_PER_PART - 1) / GROUPS_PER_PART][terms.size()];
        forGroups(
                nodes,
                masses,
                1,
                (tables, group) ->
                        terms.addSums(tables.ofLeft, tables.ofRight, tables.byPoint, parts[group / GROUPS_PER_PART]));
        return Parts.total(parts);
    }

    /** Takes the derivatives in the variables, and then passes from squares to coordinates by the chain rule. */
    private void add(double[] coefficients, int order, Columns targets, Columns sums) {
        int[][] entries = ReducedPotential.entries(order, targets.dimension());
        Columns found = evaluate(coefficients, entries, targets);
        for (int entry = 0; entry < entries.length; entry++) {
            double factor = 1;
            for (int coordinate : entries[entry]) {
                if (coordinate >= firstSquared) {
                    Vectors.multiply(
                            targets.column(coordinate), found.column(entry), found.column(entry), targets.count());
                    factor *= 2;
                }
            }
            Vectors.addScaled(factor, found.column(entry), sums.column(entry), 0, targets.count());
            if (order == 2 && entries[entry][0] == entries[entry][1] && entries[entry][0] >= firstSquared) {
                Columns slopes = evaluate(coefficients, new int[][] {{entries[entry][0]}}, targets);
                Vectors.addScaled(2, slopes.values(0), sums.column(entry));
            }
        }
    }

    private Columns evaluate(double[] coefficients, int[][] entries, Columns targets) {
        Derivative[] wanted = new Derivative[entries.length];
        Arrays.setAll(
                wanted,
                k -> derivatives.computeIfAbsent(
                        Arrays.stream(entries[k]).boxed().toList(), Derivative::new));
        double[][] derived = new double[entries.length][];
        Arrays.setAll(derived, k -> wanted[k].of(coefficients));
        Columns values = new Columns(targets.count(), entries.length);
        forGroups(targets, new double[0], entries.length, (tables, group) -> {
            for (int k = 0; k < wanted.length; k++) {
                wanted[k].layout.evaluate(derived[k], tables.ofLeft, tables.ofRight, tables.scratch, tables.values);
                System.arraycopy(tables.values, 0, values.column(k), group * Tile.SIZE, Tile.SIZE);
            }
        });
        return values;
    }

    /** Shows the body the powers of each group, for so many passes over the terms. One thread takes a whole part. */
    private void forGroups(Columns points, double[] masses, int passes, ObjIntConsumer<Tables> body) {
        double[][] variables = new double[points.dimension()][];
        Arrays.setAll(variables, points::column);
        for (int k = firstSquared; k < variables.length; k++) {
            variables[k] = new double[variables[k].length];
            Vectors.multiply(points.column(k), points.column(k), variables[k], points.count());
        }
        double work = (double) points.count() * passes * (terms.size() + 4 * (left.count() + right.count()));
        Parallel.forRanges(points.groups(), GROUPS_PER_PART, work, (from, to) -> {
            Tables tables = Objects.requireNonNullElseGet(spareTables.poll(), Tables::new);
            for (int group = from; group < to; group++) {
                tables.fill(variables, masses, group);
                body.accept(tables, group);
            }
            spareTables.add(tables);
        });
    }

    private int step(int coordinate) {
        return coordinate < firstSquared ? 1 : 2;
    }

    /** Returns the layout for a derivative that lowers the degree by this much. */
    private Terms terms(int lowered) {
        return new Terms(left, right, degree -> kernel.coefficient(degree + lowered) != 0);
    }

    private int exponent(int row, int column, int coordinate) {
        return left.exponent(row, coordinate) + right.exponent(column, coordinate);
    }

    private double strength(int row, int column, int rest) {
        int degree = left.degree(row) + right.degree(column);
        double strength = kernel.coefficient(degree);
        for (int k = 0; k < rank; degree -= exponent(row, column, k++)) {
            strength *= CombinatoricsUtils.binomialCoefficientDouble(degree, exponent(row, column, k));
        }
        // What is left of the degree is the power of t, and this is its mean.
        for (int power = 0; power < degree; power += 2) {
            strength *= (power + 1.0) / (power + rest);
        }
        return strength;
    }

    /** The map from a polynomial's coefficients to those of its derivative in some variables. */
    private final class Derivative {
        final Terms layout;
        private final int[] origins;
        private final double[] factors;

        Derivative(List<Integer> variables) {
            layout = terms(variables.stream().mapToInt(Moments.this::step).sum());
            origins = new int[layout.size()];
            factors = new double[layout.size()];
            layout.forEach((row, column, index) -> {
                int higherRow = row;
                int higherColumn = column;
                factors[index] = 1;
                for (int variable : variables) {
                    higherRow = left.raised(higherRow, variable);
                    higherColumn = right.raised(higherColumn, variable);
                    factors[index] *= (double) exponent(higherRow, higherColumn, variable) / step(variable);
                }
                origins[index] = terms.index(higherRow, higherColumn);
            });
        }

        double[] of(double[] coefficients) {
            double[] derived = new double[origins.length];
            Arrays.setAll(derived, index -> factors[index] * coefficients[origins[index]]);
            return derived;
        }
    }

    /** The powers of one group of points. */
    private final class Tables {
        final double[] ofLeft = new double[left.count() * Tile.SIZE];
        final double[] ofRight = new double[right.count() * Tile.SIZE];
        final double[] scratch = new double[ofLeft.length];
        final double[] values = new double[Tile.SIZE];
        final double[] byPoint = new double[Tile.SIZE * (right.count() + Terms.COLUMN_STEP)];

        /** Each point's powers are multiplied by its mass, if there are masses. */
        void fill(double[][] variables, double[] masses, int group) {
            Arrays.fill(ofLeft, 0, Tile.SIZE, 1);
            Arrays.fill(ofRight, 0, Tile.SIZE, masses.length == 0 ? 1 : 0);
            int first = group * Tile.SIZE;
            if (masses.length > 0) {
                System.arraycopy(masses, first, ofRight, 0, Math.min(Tile.SIZE, masses.length - first));
            }
            left.evaluate(variables, group, ofLeft);
            right.evaluate(variables, group, ofRight);
        }
    }
}
