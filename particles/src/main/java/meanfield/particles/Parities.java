package meanfield.particles;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;

/**
 * Inputs uniform on the cube {−1, 1}^d, labelled by a weighted sum of products of coordinates. XOR of four bits is
 * {@code Parities.in(32).plus(1, 1, 2, 3, 4)}. A network trains on {@link #draw} or on {@link #wholeCube}.
 */
public final class Parities {
    public static final int LARGEST_WHOLE_CUBE = 20;

    private final int dimension;
    private final List<Term> terms;

    private Parities(int dimension, List<Term> terms) {
        this.dimension = dimension;
        this.terms = terms;
    }

    /** Returns the label 0 in this dimension. */
    public static Parities in(int dimension) {
        Checks.requireAtLeast("dimension", dimension, 1);
        return new Parities(dimension, List.of());
    }

    /** Adds to the label the weight times the product of these coordinates, which are counted from 1. */
    public Parities plus(double weight, int... coordinates) {
        Checks.requireFinite("the weight of a parity", weight);
        List<Integer> factors = Arrays.stream(coordinates).boxed().toList();
        Checks.require(
                !factors.isEmpty()
                        && factors.stream()
                                        .distinct()
                                        .filter(k -> k >= 1 && k <= dimension)
                                        .count()
                                == factors.size(),
                "a parity needs different coordinates from 1 to " + dimension + ", not " + factors);
        List<Term> longer = new ArrayList<>(terms);
        longer.add(new Term(weight, factors));
        return new Parities(dimension, longer);
    }

    /** Returns a table of so many independent inputs with their labels. A longer draw begins with the shorter one. */
    public Samples draw(int count, long seed) {
        Samples.requireRoom(count, dimension);
        Random random = Draws.SAMPLES.generator(seed);
        return labelled(Matrix.from(count, dimension, (i, k) -> random.nextBoolean() ? 1 : -1));
    }

    /** Returns each of the 2^d inputs once, so that means over the table are the population's. */
    public Samples wholeCube() {
        Checks.require(
                dimension <= LARGEST_WHOLE_CUBE,
                "the whole cube may have dimension " + LARGEST_WHOLE_CUBE + " at most, not " + dimension
                        + "; draw a count of samples from it");
        Samples.requireRoom(1 << dimension, dimension);
        return labelled(Matrix.from(1 << dimension, dimension, (i, k) -> 1 - 2 * ((i >> k) & 1)));
    }

    private Samples labelled(Matrix inputs) {
        Checks.require(!terms.isEmpty(), "the label needs at least one parity");
        double[] labels = IntStream.range(0, inputs.rows())
                .mapToDouble(row ->
                        terms.stream().mapToDouble(term -> term.at(inputs, row)).sum())
                .toArray();
        List<Integer> axes = terms.stream()
                .flatMap(term -> term.factors.stream())
                .distinct()
                .sorted()
                .toList();
        return Samples.of(inputs, labels)
                .dependingOn(Matrix.from(axes.size(), dimension, (j, k) -> axes.get(j) == k + 1 ? 1 : 0));
    }

    private record Term(double weight, List<Integer> factors) {
        double at(Matrix inputs, int row) {
            return factors.stream().mapToDouble(k -> inputs.get(row, k - 1)).reduce(weight, (a, b) -> a * b);
        }
    }
}
