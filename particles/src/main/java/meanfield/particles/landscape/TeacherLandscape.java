package meanfield.particles.landscape;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import meanfield.core.kernel.Points;
import meanfield.particles.activation.Activation;
import meanfield.particles.moment.MomentScheme;
import meanfield.particles.pair.CrossHessian;
import meanfield.particles.pair.PairKernel;
import meanfield.particles.pair.PairSum;
import meanfield.particles.pair.Potential;

/** Gaussian inputs labelled by a teacher: L = E y² − 2∫F dρ + ∬K dρ dρ, with every expectation a kernel. */
public final class TeacherLandscape implements Landscape {
    private final PairKernel kernel;
    private final OutputWeights outputWeights;
    private final boolean radial;
    private final int dimension;
    private final PairSum correlation;
    private final double labelSquare;

    /**
     * @param onSphere whether the network's neurons have length 1 and keep it
     * @param error the error allowed in a kernel that has no closed form
     */
    public TeacherLandscape(
            Activation activation,
            OutputWeights outputWeights,
            boolean onSphere,
            Activation teacherActivation,
            Points teacher,
            double[] weights,
            double error) {
        boolean unitTeacher = Arrays.stream(teacher.lengths()).allMatch(length -> Math.abs(length - 1) < 1e-14);
        this.outputWeights = outputWeights;
        radial = !onSphere;
        dimension = teacher.dimension();
        kernel = PairKernel.gaussian(activation, activation, onSphere, error);
        boolean alike = unitTeacher && teacherActivation.equals(activation);
        PairKernel cross =
                alike ? kernel : PairKernel.gaussian(activation, teacherActivation, onSphere && unitTeacher, error);
        PairKernel own = alike ? kernel : PairKernel.gaussian(teacherActivation, teacherActivation, unitTeacher, error);
        correlation = new PairSum(cross, radial, teacher, weights);
        labelSquare = new PairSum(own, radial, teacher, weights).square();
    }

    @Override
    public double loss(Points neurons) {
        return loss(neurons, field(1, neurons).square());
    }

    @Override
    public Comparison compare(Points network, Points limit) {
        PairSum ofNetwork = field(1, network);
        PairSum ofLimit = field(1, limit);
        double networkSquare = ofNetwork.square();
        double limitSquare = ofLimit.square();
        double distance = networkSquare - 2 * ofLimit.inner(ofNetwork) + limitSquare;
        return new Comparison(loss(network, networkSquare), loss(limit, limitSquare), Math.max(0, distance));
    }

    @Override
    public Comparison compare(Points network, double[] summary) {
        Summary limit = Summary.read(summary, kernel.moments(dimension));
        MomentScheme.Sum ofNetwork = field(-1, network).moments();
        MomentScheme.Sum ofLimit = limit.field();
        MomentScheme.Sum gap = ofNetwork.minus(ofLimit);
        return new Comparison(
                loss(network, ofNetwork.inner(ofNetwork)),
                loss(limit.meanCorrelation(), ofLimit.inner(ofLimit)),
                gap.inner(gap));
    }

    @Override
    public Potential potential(Points neurons) {
        PairSum field = field(-1, neurons);
        return withTeacher(field::addGradients, field::addHessians, () -> summary(neurons, field));
    }

    @Override
    public Potential potential(double[] summary) {
        MomentScheme.Sum field =
                Summary.read(summary, kernel.moments(dimension)).field();
        return withTeacher(field::addGradients, field::addHessians, () -> summary);
    }

    @Override
    public List<Points> crossHessian(Points neurons, List<Points> fields) {
        List<Points> weighted = fields.stream().map(outputWeights::times).toList();
        return CrossHessian.apply(kernel, radial, neurons, weighted).stream()
                .map(outputWeights::times)
                .toList();
    }

    /** Returns F plus the field that adds these derivatives. */
    private Potential withTeacher(
            BiConsumer<Points, Points> addGradients,
            BiConsumer<Points, Points> addHessians,
            Supplier<double[]> summary) {
        return new Potential() {
            @Override
            public void addGradients(Points targets, Points gradients) {
                correlation.addGradients(targets, gradients);
                addGradients.accept(targets, gradients);
            }

            @Override
            public void addHessians(Points targets, Points hessians) {
                correlation.addHessians(targets, hessians);
                addHessians.accept(targets, hessians);
            }

            @Override
            public double[] summary() {
                return summary.get();
            }
        };
    }

    private double loss(Points neurons, double square) {
        return loss(meanCorrelation(neurons), square);
    }

    /** The three terms cancel as the loss falls, and their rounding must not make it negative. */
    private double loss(double meanCorrelation, double square) {
        return Math.max(0, labelSquare - 2 * meanCorrelation + square);
    }

    private double meanCorrelation(Points neurons) {
        return outputWeights.mean(correlation.values(neurons));
    }

    private double[] summary(Points neurons, PairSum field) {
        return field.momentsIfSuited()
                .map(moments -> new Summary(moments, meanCorrelation(neurons)).numbers())
                .orElse(new double[0]);
    }

    /** Returns w ↦ factor · E f(x) σ(w·x) for the network of these neurons. */
    private PairSum field(double factor, Points neurons) {
        return new PairSum(kernel, radial, neurons, outputWeights.shares(factor, neurons.count()));
    }

    /** All that counts of a network with a polynomial kernel: −∫K dρ, and ∫F dρ. */
    private record Summary(MomentScheme.Sum field, double meanCorrelation) {
        static Summary read(double[] numbers, MomentScheme scheme) {
            int last = numbers.length - 1;
            return new Summary(scheme.sum(Arrays.copyOf(numbers, last)), numbers[last]);
        }

        double[] numbers() {
            double[] numbers = Arrays.copyOf(field.coefficients(), field.coefficients().length + 1);
            numbers[numbers.length - 1] = meanCorrelation;
            return numbers;
        }
    }
}
