package meanfield.particles.exact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Vectors;
import meanfield.particles.activation.Activation;
import meanfield.particles.pair.PairKernel;
import meanfield.particles.pair.PairSum;
import meanfield.particles.pair.ZonalKernel;
import org.jspecify.annotations.Nullable;

/** A model as its reduced neurons see it: the teacher's part F of the potential, and the kernel between neurons. */
public final class ReducedModel {
    /** Stands in for a length of 0, and makes the neuron a constant. */
    private static final double SHORTEST = 1e-60;

    /** A sharp activation has a longer series than this, and is summed over pairs only. */
    private static final int LONGEST_SERIES = 1000;

    private final Span span;
    private final double error;
    private final PairKernel kernel;
    private final Optional<Polynomial> series;
    private final ReducedPotential correlation;
    private final int teacherCount;
    private final Symmetry symmetry;
    private final boolean reversed;
    private final boolean smooth;
    private @Nullable Moments moments;

    /** The degree of a polynomial that costs as much as the kernel. */
    private final int degree;

    private final double labelSquare;
    private final double scale;

    /**
     * Reduces the model of a teacher whose neurons lie in the span.
     *
     * @param error the error allowed in a kernel that has no closed form
     */
    public ReducedModel(
            Activation activation,
            Activation teacherActivation,
            Span span,
            Points teacher,
            double[] weights,
            double error) {
        this.span = span;
        this.error = error;
        smooth = activation.isSmooth();
        kernel = PairKernel.gaussian(activation, activation, true, error);
        Optional<Polynomial> whole = kernel instanceof ZonalKernel
                ? Optional.of(ZonalKernel.series(activation, activation))
                : Optional.empty();
        series = whole.filter(q -> q.degree() <= LONGEST_SERIES)
                .map(q -> activation.degree().isPresent() ? q : shortened(q, error));
        degree = series.or(() -> whole).map(Polynomial::degree).orElse(activation.isSmooth() ? LONGEST_SERIES : 30);
        Points rows = span.reduce(span.turn(teacher));
        double[] lengths = rows.lengths();
        boolean unit = Arrays.stream(lengths).allMatch(length -> Math.abs(length - 1) < 1e-14);
        List<ReducedPotential> correlations = new ArrayList<>();
        if (unit || !activation.isSmooth()) {
            PairKernel cross = unit && teacherActivation.equals(activation)
                    ? kernel
                    : PairKernel.gaussian(activation, teacherActivation, unit, error);
            correlations.add(correlation(cross, rows, weights));
        } else {
            // One polynomial for each length, where the kernel for any lengths would expand each node anew.
            for (int k = 0; k < lengths.length; k++) {
                double length = Math.max(lengths[k], SHORTEST);
                PairKernel cross =
                        PairKernel.gaussian(activation, new Stretched(teacherActivation, length), true, error);
                Points direction = rows.slice(k, k + 1).scaledBy(new double[] {1 / length});
                correlations.add(correlation(cross, direction, new double[] {weights[k]}));
            }
        }
        correlation = ReducedPotential.sum(correlations);
        reversed = rows.data()[0] < 0;
        teacherCount = lengths.length;
        symmetry = Symmetry.of(activation, series, rows);
        PairKernel own = PairKernel.gaussian(teacherActivation, teacherActivation, unit, error);
        labelSquare = new PairSum(own, false, rows, weights).square();
        Points axis = Points.copyOf(new double[] {1, 0}, 0, 1, 2);
        double neuronSquare = new PairSum(kernel, false, axis, new double[] {1}).values(axis)[0];
        scale = Math.sqrt(neuronSquare * Math.max(neuronSquare, labelSquare));
    }

    boolean isSmooth() {
        return smooth;
    }

    public Span span() {
        return span;
    }

    /** Returns whether a neuron and its opposite are the same function. */
    public boolean isEven() {
        return symmetry != Symmetry.NONE;
    }

    /** Returns whether the teacher's first neuron has a negative first overlap. */
    public boolean isReversed() {
        return reversed;
    }

    Symmetry symmetry() {
        return symmetry;
    }

    /** Returns E y². */
    public double labelSquare() {
        return labelSquare;
    }

    /** Returns F. */
    ReducedPotential correlation() {
        return correlation;
    }

    /** Returns the size of the potential, against which its errors are measured. */
    double scale() {
        return scale;
    }

    /** Writes the velocities of neurons that stand one after another. */
    void move(ReducedPotential repulsion, double[] neurons, double[] velocities) {
        Parts.map(neurons, span.reducedDimension(), part -> velocities(part, repulsion.gradients(part)), velocities);
    }

    /** Returns ∫F dρ over these nodes. */
    double meanCorrelation(double[] nodes, double[] masses) {
        return Parts.sum(nodes, masses, (part, own) -> new double[] {Vectors.dot(own, correlation.values(part))})[0];
    }

    /** Adds ∇F to the gradients of a repulsion, and keeps what lies along the sphere. */
    Columns velocities(Columns neurons, Columns gradients) {
        correlation.add(1, neurons, gradients);
        gradients.projectOff(neurons);
        return gradients;
    }

    /** Chooses the cheaper way to compute the interaction. Costs are rough, in nanoseconds of one core. */
    Plan plan(Mesh mesh, int order) {
        double count = mesh.size(order);
        double overhead = 6e3 + count * (22 + 3.0 * teacherCount);
        double byMoments =
                series.map(q -> (count + 50) * Moments.cost(q, span, symmetry)).orElse(Double.POSITIVE_INFINITY);
        double byPairs = count * count * (0.5 + degree / 60.0);
        if (byMoments > 2 * byPairs && symmetry != Symmetry.MIRRORS) {
            int most = (int) Math.min(2L * order, Math.round(StrictMath.pow(count, 1.0 / mesh.axes())));
            PairInteraction.Cosines cosines = PairInteraction.cosines(kernel, span.rest(), most, 10 * error * scale);
            if (byMoments > cosines.count() * byPairs) {
                return new Plan(
                        mesh,
                        order,
                        overhead + cosines.count() * byPairs,
                        nodes -> new PairInteraction(kernel, nodes, cosines));
            }
        }
        return new Plan(mesh, order, overhead + byMoments, nodes -> moments().of(nodes.masses()));
    }

    private synchronized Moments moments() {
        if (moments == null) {
            moments = new Moments(series.orElseThrow(), span, symmetry);
        }
        return moments;
    }

    private static ReducedPotential correlation(PairKernel cross, Points teacher, double[] weights) {
        if (!(cross instanceof ZonalKernel polynomial)) {
            return ReducedPotential.of(new PairSum(cross, false, teacher, weights));
        }
        return ReducedPotential.sum(IntStream.range(0, weights.length)
                .<ReducedPotential>mapToObj(k -> new Ridge(
                        polynomial, Arrays.copyOf(teacher.slice(k, k + 1).data(), teacher.dimension()), weights[k]))
                .toList());
    }

    /** Shortens q′ and not q, since the error that counts is the velocity's. */
    private static Polynomial shortened(Polynomial whole, double error) {
        Polynomial slope = whole.derivative().economised(error);
        return Polynomial.of(IntStream.rangeClosed(0, slope.degree() + 1)
                .mapToDouble(k -> k == 0 ? whole.coefficient(0) : slope.coefficient(k - 1) / k)
                .toArray());
    }

    /** A rule to solve with, and the cost of one velocity of its nodes. */
    record Plan(Mesh mesh, int order, double cost, Function<Nodes, Interaction> interaction) {}
}
