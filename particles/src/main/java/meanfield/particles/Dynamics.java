package meanfield.particles;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import meanfield.core.Checks;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.particles.activation.Activation;
import meanfield.particles.landscape.Landscape;
import meanfield.particles.landscape.OutputWeights;
import meanfield.particles.landscape.SampleLandscape;
import meanfield.particles.landscape.TeacherLandscape;
import meanfield.particles.pair.Potential;

/** The gradient flow of a model, as functions of the neurons. A matrix has one neuron, or one vector for each, a row. */
public final class Dynamics {
    static final DoubleBinaryOperator ANY_STEP = (time, end) -> end;

    /** Enough for a mean, and few enough to share the sums of a step among threads. */
    private static final int PARTICLES_TOGETHER = 512;

    private final Model model;
    private final double tolerance;
    private final OutputWeights outputWeights;
    private final Landscape landscape;

    /** Whether the particles of a limit count only through means over them, even where single ones meet jumps. */
    private final boolean inTheMean;

    Dynamics(Model model, double tolerance) {
        this(model, tolerance, false);
    }

    private Dynamics(Model model, double tolerance, boolean inTheMean) {
        this.inTheMean = inTheMean;
        this.model = model;
        this.tolerance = tolerance;
        outputWeights = new OutputWeights(model.outputWeights());
        Activation activation = model.activation();
        if (model.data() instanceof Teacher teacher) {
            landscape = new TeacherLandscape(
                    activation,
                    outputWeights,
                    model.space() == Space.SPHERE,
                    teacher.activation().orElse(activation),
                    Space.EUCLIDEAN.points(teacher.neurons().data(), model.dimension()),
                    teacher.weights(),
                    Math.max(tolerance / 100, 1e-15));
        } else {
            landscape = landscapeOf((Samples) model.data());
        }
    }

    /** Returns E (f(x) − y)² for the network of these neurons. */
    public double loss(Matrix neurons) {
        return landscape.loss(checked(neurons));
    }

    /** Returns the velocity of each neuron in the network of these neurons. */
    public Matrix velocity(Matrix neurons) {
        Points points = checked(neurons);
        return toMatrix(velocity(points, landscape.potential(points)));
    }

    /** Returns the velocity of each neuron in the field of another network, on which it does not act. */
    public Matrix velocity(Matrix neurons, Matrix population) {
        return toMatrix(velocity(checked(neurons), landscape.potential(checked(population))));
    }

    /** Returns H at these neurons applied to one vector for each. On the sphere it acts on their tangent parts. */
    public Matrix interaction(Matrix neurons, Matrix vectors) {
        Checks.requireSize("each row of the vectors", vectors.columns(), neurons.columns());
        Checks.requireSize("each column of the vectors", vectors.rows(), neurons.rows());
        requireHessians();
        Points points = checked(neurons);
        Points field = Space.EUCLIDEAN.points(vectors.data(), model.dimension());
        model.space().project(points, field);
        Points image = landscape.crossHessian(points, List.of(field)).get(0);
        model.space().project(points, image);
        return toMatrix(image).times(1.0 / neurons.rows());
    }

    Model model() {
        return model;
    }

    double tolerance() {
        return tolerance;
    }

    OutputWeights outputWeights() {
        return outputWeights;
    }

    Landscape landscape() {
        return landscape;
    }

    /** Returns the landscape of the model's network on other data, such as a batch. */
    Landscape landscapeOf(Samples samples) {
        Points inputs = Space.EUCLIDEAN.points(samples.inputs().data(), model.dimension());
        return new SampleLandscape(model.activation(), outputWeights, inputs, samples.labels());
    }

    Points points(double[] neurons) {
        return model.space().points(neurons, model.dimension());
    }

    Points velocity(Points neurons, Potential potential) {
        Points velocities = new Points(neurons.count(), neurons.dimension());
        potential.addGradients(neurons, velocities);
        model.space().project(neurons, velocities);
        return outputWeights.times(velocities);
    }

    /** Starts a network, whose neurons move in their own field. */
    Stepper network(Matrix start, double time) {
        return stepper(
                Method.ADAMS,
                1,
                start,
                time,
                new Origin(this, start),
                (at, neurons) -> landscape.potential(neurons),
                ANY_STEP);
    }

    /**
     * Starts the particles of a limit. They count only through means over them, whose errors the root mean square of their
     * own bounds, so that is what steps control. Where single neurons meet jumps, each keeps its own tolerance,
     * but see {@link #ofStandIn}.
     *
     * @param watcher sees each potential that is used. The last of a step is that at its end, of the predicted or the
     *     corrected particles
     */
    Stepper particles(Matrix start, double time, Consumer<Potential> watcher) {
        boolean smooth = model.activation().isSmooth() || (model.space() == Space.SPHERE && model.hasHessians());
        int groups = (start.rows() - 1) / PARTICLES_TOGETHER + 1;
        int together = smooth || inTheMean ? (start.rows() - 1) / groups + 1 : 1;
        return stepper(
                Method.ADAMS,
                together,
                start,
                time,
                new Origin(this, start),
                (at, neurons) -> {
                    Potential potential = landscape.potential(neurons);
                    watcher.accept(potential);
                    return potential;
                },
                ANY_STEP);
    }

    /**
     * Starts neurons that move in the field of the limit.
     *
     * @param allowStep as {@link Field#allowStep}
     */
    Stepper coupled(
            Method method,
            Matrix start,
            double time,
            DoubleFunction<Potential> limit,
            DoubleBinaryOperator allowStep,
            Origin origin) {
        return stepper(method, 1, start, time, origin, (at, neurons) -> limit.apply(at), allowStep);
    }

    /**
     * Returns the dynamics of a stand-in of so many particles. Where the velocity jumps, steps need only stay far below
     * its sampling error. Those of low order are allowed 1/(100 √particles) each. Beside the {@link Origin} they are allowed
     * a tenth of that in the mean, since steps that resolved each arrival would be as many as the particles.
     */
    Dynamics ofStandIn(int particles) {
        if (Origin.attracts(model)) {
            return new Dynamics(model, Math.max(tolerance, 1e-3 / Math.sqrt(particles)), true);
        }
        return model.hasHessians() ? this : new Dynamics(model, Math.max(tolerance, 1e-2 / particles));
    }

    void requireHessians() {
        Checks.require(
                model.hasHessians(),
                model.activation()
                        + " on samples has no second derivative, so there is no propagator; softplus has one");
    }

    /** Returns what a user should know of the accuracy. */
    List<String> notes() {
        return model.hasHessians()
                ? List.of()
                : List.of(String.format(
                        Locale.ROOT,
                        "With %s on samples the velocity jumps, so steps are of low order, with an error of %.0e each.",
                        model.activation(),
                        stepTolerance()));
    }

    static Matrix toMatrix(Points points) {
        double[] entries = new double[points.count() * points.dimension()];
        points.copyTo(entries, 0);
        return Matrix.wrap(points.count(), points.dimension(), entries);
    }

    /** Returns the root mean square of the neurons' lengths, or 1 if they are all 0. */
    static double typicalLength(Matrix neurons) {
        double length = Vectors.norm(neurons.data()) / Math.sqrt(neurons.rows());
        return length > 0 ? length : 1;
    }

    /** Each step meets the tolerance in root mean square over every so many neurons together. */
    private Stepper stepper(
            Method smooth,
            int together,
            Matrix start,
            double time,
            Origin origin,
            Surroundings surroundings,
            DoubleBinaryOperator allowStep) {
        Field field = new Field() {
            @Override
            public void slope(double at, double[] state, double[] slope) {
                Points neurons = points(state);
                Potential potential = surroundings.potential(at, neurons);
                Points velocities = velocity(neurons, potential);
                origin.hold(at, neurons, potential, velocities, tolerance);
                velocities.copyTo(slope, 0);
            }

            @Override
            public double allowStep(double at, double end) {
                return allowStep.applyAsDouble(at, end);
            }
        };
        Method method = model.hasHessians() ? smooth : Method.HEUN;
        double floor = model.hasHessians() ? typicalLength(start) : Math.max(1, typicalLength(start));
        Accuracy accuracy =
                new Accuracy(stepTolerance() / 2, together * model.dimension(), Math.sqrt(together) * floor);
        return new Stepper(method, field, time, toMatrix(points(start.data())).data(), accuracy);
    }

    /** Where a neuron slides along a jump of the velocity, the error of a step is proportional to its length. */
    private double stepTolerance() {
        return model.hasHessians() ? tolerance : Math.sqrt(tolerance) / 10;
    }

    private Points checked(Matrix neurons) {
        model.requireNeurons(neurons);
        return points(neurons.data());
    }

    private interface Surroundings {
        Potential potential(double time, Points neurons);
    }
}
