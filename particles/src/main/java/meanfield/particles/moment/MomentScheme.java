package meanfield.particles.moment;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;
import org.jspecify.annotations.Nullable;

/** The tables for summing one polynomial kernel in one dimension. Making them is costly, so keep the scheme. */
public final class MomentScheme {
    /** The sources are summed in at most this many parts, whatever the number of threads. */
    private static final int MOST_PARTS = 16;

    private final MomentCosts costs;
    private final int dimension;
    private final Monomials left;
    private final Monomials right;
    private final Staircase byLeft;
    private final Staircase byRight;

    /** For each entry of {@code byLeft}, the factor from its moment to its coefficient. */
    private final double[] multipliers;

    /** For each entry of {@code byRight}, its place in {@code byLeft}, or −1. */
    private final int[] mirror;

    private final ThreadLocal<Workspace> workspace = ThreadLocal.withInitial(Workspace::new);
    private @Nullable SecondDerivatives secondDerivatives;

    public MomentScheme(MomentCosts costs) {
        this.costs = costs;
        dimension = costs.dimension();
        int degree = costs.kernel().degree();
        left = new Monomials(costs.variables(), degree - degree / 2, false);
        right = new Monomials(costs.variables(), degree / 2, true);
        byLeft = new Staircase(left, right);
        byRight = new Staircase(right, left);
        multipliers = new double[byLeft.size()];
        mirror = new int[byRight.size()];
        Arrays.fill(mirror, -1);
        byRight.forEach((factors, index) -> {
            mirror[index] = indexOf(factors);
            multipliers[mirror[index]] = multiplier(factors);
        });
    }

    public boolean hasRoomForHessians() {
        return Double.isFinite(costs.hessian());
    }

    /** Returns w ↦ Σ_j weights_j q(w·v_j). */
    public Sum sum(Points sources, double[] weights) {
        return accumulate(sources, (group, space, moments) -> {
            space.addMoments(
                    sources.groupSize(group), space.leftTable, space.rightTable, weights, group * Tile.SIZE, moments);
        });
    }

    /** Returns the polynomial that has these {@link Sum#coefficients}. */
    public Sum sum(double[] coefficients) {
        return new Sum(coefficients);
    }

    /** Returns the derivative of w ↦ Σ_j q(w·v_j) as the sources move in these directions. */
    public Sum change(Points sources, Points directions) {
        double[] ones = DoubleStream.generate(() -> 1).limit(Tile.SIZE).toArray();
        return accumulate(sources, (group, space, moments) -> {
            Arrays.fill(space.vectors, 0);
            directions.copyGroupTransposed(group, space.vectors);
            left.differentiate(space.coordinates, space.vectors, space.leftTable, space.leftOther);
            right.differentiate(space.coordinates, space.vectors, space.rightTable, space.rightOther);
            space.addMoments(sources.groupSize(group), space.leftOther, space.rightTable, ones, 0, moments);
            space.addMoments(sources.groupSize(group), space.leftTable, space.rightOther, ones, 0, moments);
        });
    }

    private Sum accumulate(Points sources, Contribution contribution) {
        int groups = sources.groups();
        double[][] parts = new double[Math.min((groups + 1) / 2, MOST_PARTS)][];
        Parallel.forEach(parts.length, costs.pass() * sources.count(), part -> {
            parts[part] = new double[byLeft.size()];
            for (int group = part * groups / parts.length; group < (part + 1) * groups / parts.length; group++) {
                contribution.add(group, load(sources, group), parts[part]);
            }
        });
        double[] coefficients = Vectors.sum(parts);
        Vectors.multiply(coefficients, multipliers, coefficients, coefficients.length);
        return new Sum(coefficients);
    }

    private Workspace load(Points points, int group) {
        Workspace space = workspace.get();
        points.copyGroupTransposed(group, space.coordinates);
        left.evaluate(space.coordinates, space.leftTable);
        right.evaluate(space.coordinates, space.rightTable);
        return space;
    }

    private int indexOf(int[] factors) {
        int[] sorted = factors.clone();
        Arrays.sort(sorted);
        return byLeft.index(left.indexOf(sorted), right.indexOf(sorted));
    }

    /** The coefficient of w^α v^α in q(w·v): that of z^|α| times the number of ways to order the variables. */
    private double multiplier(int[] factors) {
        int[] real = IntStream.of(factors)
                .filter(variable -> variable < dimension)
                .sorted()
                .toArray();
        double multiplier = costs.kernel().coefficient(real.length);
        for (int k = 0, run = 0; k < real.length; k++) {
            run = k > 0 && real[k] == real[k - 1] ? run + 1 : 1;
            multiplier *= (k + 1.0) / run;
        }
        return multiplier;
    }

    private synchronized SecondDerivatives secondDerivatives() {
        if (secondDerivatives == null) {
            secondDerivatives = new SecondDerivatives(costs, this::indexOf);
        }
        return secondDerivatives;
    }

    /** A polynomial in the target. */
    public final class Sum {
        private final double[] coefficients;

        private Sum(double[] coefficients) {
            this.coefficients = coefficients;
        }

        /** Returns the array itself. */
        public double[] coefficients() {
            return coefficients;
        }

        public Sum minus(Sum other) {
            double[] difference = coefficients.clone();
            Vectors.addScaled(-1, other.coefficients, difference);
            return new Sum(difference);
        }

        /** Returns Σ_ij a_i b_j q(v_i·w_j) over the sources of this sum and of another. */
        public double inner(Sum other) {
            double inner = 0;
            for (int k = 0; k < coefficients.length; k++) {
                inner += multipliers[k] == 0 ? 0 : coefficients[k] * other.coefficients[k] / multipliers[k];
            }
            return inner;
        }

        public double[] values(Points targets) {
            double[] values = new double[targets.count()];
            Parallel.forEach(targets.groups(), costs.pass() * targets.count(), group -> {
                Workspace space = load(targets, group);
                byLeft.multiply(coefficients, space.rightTable, space.leftOther);
                Panel sums = Panel.of(values, group * Tile.SIZE, 0);
                Kernels.get()
                        .multiplyRows(
                                left.count(),
                                targets.groupSize(group),
                                left.rows(space.leftTable),
                                left.rows(space.leftOther),
                                sums,
                                true);
            });
            return values;
        }

        public void addGradients(Points targets, Points gradients) {
            double[] mirrored = new double[mirror.length];
            Arrays.setAll(mirrored, index -> mirror[index] < 0 ? 0 : coefficients[mirror[index]]);
            Parallel.forEach(targets.groups(), costs.gradient() * targets.count(), group -> {
                Workspace space = load(targets, group);
                byLeft.multiply(coefficients, space.rightTable, space.leftOther);
                byRight.multiply(mirrored, space.leftTable, space.rightOther);
                Arrays.fill(space.vectors, 0);
                left.addGradient(space.coordinates, space.leftTable, space.leftOther, space.vectors);
                right.addGradient(space.coordinates, space.rightTable, space.rightOther, space.vectors);
                gradients.addGroupTransposed(group, space.vectors);
            });
        }

        /** Adds each Hessian as a lower triangle, row by row. */
        public void addHessians(Points targets, Points hessians) {
            if (costs.kernel().degree() >= 2) {
                secondDerivatives().add(coefficients, targets, hessians);
            }
        }
    }

    /** One thread's tables for one group of points. The variable after the last coordinate is 1. */
    private final class Workspace {
        final double[] coordinates = newCoordinates(dimension);
        final double[] vectors = new double[coordinates.length];
        final double[] leftTable = left.newTable();
        final double[] leftOther = left.newTable();
        final double[] rightTable = right.newTable();
        final double[] rightOther = right.newTable();
        private final int stride = Staircase.padded(right.count());
        private final double[] byPoint = new double[Tile.SIZE * stride];

        void addMoments(
                int points, double[] ofLeft, double[] ofRight, double[] weights, int firstWeight, double[] moments) {
            for (int point = 0; point < points; point++) {
                double weight = weights[firstWeight + point];
                for (int k = 0, from = right.offset(0) + point; k < right.count(); k++) {
                    byPoint[point * stride + k] = weight * ofRight[from + k * Tile.SIZE];
                }
            }
            byLeft.addMoments(points, ofLeft, Panel.of(byPoint, 0, stride), moments);
        }
    }

    static double[] newCoordinates(int dimension) {
        double[] coordinates = new double[(dimension + 1) * Tile.SIZE];
        Arrays.fill(coordinates, 1);
        return coordinates;
    }

    private interface Contribution {
        void add(int group, Workspace space, double[] moments);
    }
}
