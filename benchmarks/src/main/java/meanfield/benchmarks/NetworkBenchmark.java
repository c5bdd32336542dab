package meanfield.benchmarks;

import java.util.Random;
import meanfield.core.linear.Matrix;
import meanfield.particles.Dynamics;
import meanfield.particles.Model;
import meanfield.particles.Samples;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One evaluation of a network's velocity, and one product with its H. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class NetworkBenchmark extends Measured {
    private static final int SAMPLES = 4096;

    @Param({"h4", "relu", "tanh"})
    public String activation;

    /** A teacher on the sphere or in R^d, or a table of samples in R^d. */
    @Param("sphere")
    public String data;

    @Param("4096")
    public int width;

    @Param("32")
    public int dimension;

    private Dynamics dynamics;
    private Matrix neurons;
    private Matrix vectors;

    @Setup
    public void draw() {
        Activation function = switch (activation) {
            case "h4" -> Activation.hermite(0, 0, 0, 0, 1);
            case "relu" -> Activation.relu();
            case "erf" -> Activation.erf();
            case "tanh" -> Activation.tanh();
            case "softplus" -> Activation.softplus();
            default -> throw new IllegalArgumentException("no activation " + activation);
        };
        Model model = switch (data) {
            case "sphere" -> new Model(Space.SPHERE, function, Teacher.singleIndex(dimension));
            case "euclidean" -> new Model(Space.EUCLIDEAN, function, Teacher.singleIndex(dimension));
            case "samples" -> new Model(Space.EUCLIDEAN, function, samples());
            default -> throw new IllegalArgumentException("no data " + data);
        };
        dynamics = model.dynamics();
        neurons = model.draw(width, 1);
        vectors = model.draw(width, 2);
    }

    @Benchmark
    public Matrix velocity() {
        return dynamics.velocity(neurons);
    }

    @Benchmark
    public Matrix hessianProduct() {
        return dynamics.interaction(neurons, vectors);
    }

    private Samples samples() {
        Random random = new Random(1);
        Matrix inputs = Matrix.from(SAMPLES, dimension, (i, j) -> random.nextGaussian());
        return Samples.of(inputs, inputs.transpose().row(0));
    }
}
