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
import meanfield.particles.pair.Potential;
import meanfield.particles.pair.ZonalKernel;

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
    private final List<PairSum> correlations = new ArrayList<>();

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
        kernel = PairKernel.gaussian(activation, activation, true, error);
        Optional<Polynomial> whole =
                activation.isSmooth() ? Optional.of(ZonalKernel.series(activation, activation)) : Optional.empty();
        series = whole.filter(q -> q.degree() <= LONGEST_SERIES)
                .map(q -> activation.degree().isPresent() ? q : shortened(q, error));
        degree = series.or(() -> whole).map(Polynomial::degree).orElse(30);
        Points rows = span.reduce(span.turn(teacher));
        double[] lengths = rows.lengths();
        boolean unit = Arrays.stream(lengths).allMatch(length -> Math.abs(length - 1) < 1e-14);
        if (unit || !activation.isSmooth()) {
            PairKernel cross = unit && teacherActivation.equals(activation)
                    ? kernel
                    : PairKernel.gaussian(activation, teacherActivation, unit, error);
            correlations.add(new PairSum(cross, false, rows, weights));
        } else {
            // One polynomial for each length, where the kernel for any lengths would expand each node anew.
            for (int k = 0; k < lengths.length; k++) {
                double length = Math.max(lengths[k], SHORTEST);
                PairKernel cross =
                        PairKernel.gaussian(activation, new Stretched(teacherActivation, length), true, error);
                Points direction = rows.slice(k, k + 1).scaledBy(new double[] {1 / length});
                correlations.add(new PairSum(cross, false, direction, new double[] {weights[k]}));
            }
        }
        PairKernel own = PairKernel.gaussian(teacherActivation, teacherActivation, unit, error);
        labelSquare = Vectors.dot(weights, new PairSum(own, false, rows, weights).values(rows));
        Points axis = Points.copyOf(new double[] {1, 0}, 0, 1, 2);
        double neuronSquare = new PairSum(kernel, false, axis, new double[] {1}).values(axis)[0];
        scale = Math.sqrt(neuronSquare * Math.max(neuronSquare, labelSquare));
    }

    public Span span() {
        return span;
    }

    /** Returns E y². */
    public double labelSquare() {
        return labelSquare;
    }

    /** Returns F at each reduced neuron. */
    public double[] correlations(Points neurons) {
        double[] values = new double[neurons.count()];
        correlations.forEach(correlation -> Vectors.addScaled(1, correlation.values(neurons), values));
        return values;
    }

    /** Returns the size of the potential, against which its errors are measured. */
    double scale() {
        return scale;
    }

    Potential potential(Potential repulsion) {
        return correlations.stream().map(Potential.class::cast).reduce(repulsion, Potential::plus);
    }

    /** Chooses the cheaper way to compute the interaction. Costs are rough, in nanoseconds of one core. */
    Plan plan(Mesh mesh, int order) {
        double count = mesh.size(order);
        double overhead = 2e4 + count * (100 + 20.0 * correlations.size());

        double byMoments = series.isEmpty()
                ? Double.POSITIVE_INFINITY
                : (count + 50) * Monomials.count(span.rank(), span.reducedDimension(), degree);
        double byPairs = count * count * (1.5 + degree / 20.0);
        if (byMoments > 2 * byPairs) {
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
        return new Plan(
                mesh, order, overhead + byMoments, nodes -> new MomentInteraction(series.orElseThrow(), span, nodes));
    }

    /** Lays out reduced neurons that stand one after another, at length 1, which steps only nearly keep. */
    public static Points onSphere(double[] neurons, int count, int dimension) {
        Points points = Points.copyOf(neurons, 0, count, dimension);
        for (int i = 0; i < count; i++) {
            Vectors.scale(1 / points.length(i), points.data(), points.offset(i), dimension);
        }
        return points;
    }

    /** Returns the gradient along the sphere at each neuron. */
    static Points velocities(Points neurons, Potential potential) {
        Points velocities = new Points(neurons.count(), neurons.dimension());
        potential.addGradients(neurons, velocities);
        for (int i = 0; i < neurons.count(); i++) {
            velocities.addScaled(i, -neurons.dot(i, velocities), neurons);
        }
        return velocities;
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
