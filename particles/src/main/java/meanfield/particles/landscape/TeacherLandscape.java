package meanfield.particles.landscape;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import meanfield.core.kernel.Points;
import meanfield.particles.activation.Activation;
import meanfield.particles.pair.CrossHessian;
import meanfield.particles.pair.PairKernel;
import meanfield.particles.pair.PairSum;
import meanfield.particles.pair.Potential;

/** Gaussian inputs labelled by a teacher: L = E y² − 2∫F dρ + ∬K dρ dρ, with every expectation a kernel. */
public final class TeacherLandscape implements Landscape {
    private final PairKernel kernel;
    private final OutputWeights outputWeights;
    private final boolean radial;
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
    public Potential potential(Points neurons) {
        return correlation.plus(field(-1, neurons));
    }

    @Override
    public Potential potential(double[] summary, Supplier<Points> neurons) {
        return correlation.plus(new Potential() {
            @Override
            public void addGradients(Points targets, Points gradients) {
                kernel.moments(targets.dimension()).sum(summary).addGradients(targets, gradients);
            }

            @Override
            public void addHessians(Points targets, Points hessians) {
                field(-1, neurons.get()).addHessians(targets, hessians);
            }
        });
    }

    @Override
    public List<Points> crossHessian(Points neurons, List<Points> fields) {
        List<Points> weighted = fields.stream().map(outputWeights::times).toList();
        return CrossHessian.apply(kernel, radial, neurons, weighted).stream()
                .map(outputWeights::times)
                .toList();
    }

    /** The three terms cancel as the loss falls, and their rounding must not make it negative. */
    private double loss(Points neurons, double square) {
        return Math.max(0, labelSquare - 2 * outputWeights.mean(correlation.values(neurons)) + square);
    }

    /** Returns w ↦ factor · E f(x) σ(w·x) for the network of these neurons. */
    private PairSum field(double factor, Points neurons) {
        return new PairSum(kernel, radial, neurons, outputWeights.shares(factor, neurons.count()));
    }
}
