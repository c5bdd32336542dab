package meanfield.particles.exact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.DoubleStream;
import meanfield.core.Parallel;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import org.hipparchus.util.CombinatoricsUtils;

/**
 * The monomials in the overlaps a and in s², up to a degree in (a, s). They are listed depth first, so that each is one
 * product away from one on a short stack, and a pass over many points stays in the cache.
 */
final class Monomials {
    private static final int POINTS_PER_PASS = 256;

    private final int rank;
    private final int variables;
    private final int degree;
    private final List<Term> terms = new ArrayList<>();

    /** By variable and term: the term with one factor fewer of that variable. */
    private final int[][] lowered;

    Monomials(int rank, int variables, int degree) {
        this.rank = rank;
        this.variables = variables;
        this.degree = degree;
        list(new Term(Collections.nCopies(variables, 0), 0, 0, 0));
        Map<List<Integer>, Integer> places = new HashMap<>();
        terms.forEach(term -> places.put(term.powers, places.size()));
        lowered = new int[variables][];
        Arrays.setAll(
                lowered,
                variable -> terms.stream()
                        .mapToInt(term -> places.getOrDefault(term.shifted(variable, -1), 0))
                        .toArray());
    }

    /** Returns how many there would be, without listing them. */
    static double count(int rank, int variables, int degree) {
        double count = 0;
        for (int left = degree; left >= (variables > rank ? 0 : degree); left -= 2) {
            count += CombinatoricsUtils.binomialCoefficientDouble(left + rank, rank);
        }
        return count;
    }

    int count() {
        return terms.size();
    }

    /** Returns the degree in (a, s). */
    int degree(int term) {
        return terms.get(term).degree;
    }

    /** Returns the power of an overlap or, for the variable after those, of s². */
    int power(int term, int variable) {
        return terms.get(term).powers.get(variable);
    }

    /** Returns the coefficients of a polynomial's derivative in one variable. */
    double[] derivative(double[] coefficients, int variable) {
        double[] derivative = new double[count()];
        for (int term = 0; term < derivative.length; term++) {
            derivative[lowered[variable][term]] += power(term, variable) * coefficients[term];
        }
        return derivative;
    }

    /** Returns the sum of each wanted monomial over the points, weighted by their masses, and 0 for the others. */
    double[] moments(Points points, double[] masses, double[] wanted) {
        double[][] parts = new double[(points.count() + POINTS_PER_PASS - 1) / POINTS_PER_PASS][count()];
        Parallel.forRanges(points.count(), POINTS_PER_PASS, 4.0 * count() * points.count(), (from, to) -> {
            double[] weights = Arrays.copyOfRange(masses, from, to);
            visit(
                    points,
                    from,
                    to,
                    (values, term) ->
                            parts[from / POINTS_PER_PASS][term] = wanted[term] == 0 ? 0 : Vectors.dot(weights, values));
        });
        return Vectors.combination(
                DoubleStream.generate(() -> 1).limit(parts.length).toArray(), parts);
    }

    /** Returns the values of some polynomials, by polynomial and then by point. */
    double[][] evaluate(Points points, double[]... polynomials) {
        double[][] results = new double[polynomials.length][points.count()];
        Parallel.forRanges(points.count(), POINTS_PER_PASS, 8.0 * count() * points.count(), (from, to) -> {
            double[][] sums = new double[polynomials.length][to - from];
            visit(points, from, to, (values, term) -> {
                for (int k = 0; k < sums.length; k++) {
                    if (polynomials[k][term] != 0) {
                        Vectors.addScaled(polynomials[k][term], values, sums[k]);
                    }
                }
            });
            for (int k = 0; k < sums.length; k++) {
                System.arraycopy(sums[k], 0, results[k], from, to - from);
            }
        });
        return results;
    }

    private void visit(Points points, int from, int to, ObjIntConsumer<double[]> visitor) {
        double[][] factors = new double[variables][to - from];
        for (int i = from; i < to; i++) {
            for (int variable = 0; variable < variables; variable++) {
                double coordinate = points.data()[points.offset(i) + variable];
                factors[variable][i - from] = variable < rank ? coordinate : coordinate * coordinate;
            }
        }
        double[][] stack = new double[degree + 1][to - from];
        Arrays.fill(stack[0], 1);
        for (int index = 0; index < terms.size(); index++) {
            Term term = terms.get(index);
            if (index > 0) {
                Vectors.multiply(stack[term.depth - 1], factors[term.lastVariable], stack[term.depth], to - from);
            }
            visitor.accept(stack[term.depth], index);
        }
    }

    private void list(Term term) {
        terms.add(term);
        for (int variable = term.lastVariable; variable < variables; variable++) {
            int raised = term.degree + (variable < rank ? 1 : 2);
            if (raised <= degree) {
                list(new Term(term.shifted(variable, 1), raised, term.depth + 1, variable));
            }
        }
    }

    private record Term(List<Integer> powers, int degree, int depth, int lastVariable) {
        List<Integer> shifted(int variable, int change) {
            List<Integer> shifted = new ArrayList<>(powers);
            shifted.set(variable, powers.get(variable) + change);
            return shifted;
        }
    }
}
