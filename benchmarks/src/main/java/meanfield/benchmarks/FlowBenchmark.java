package meanfield.benchmarks;

import java.util.List;
import java.util.SplittableRandom;
import meanfield.core.Progress;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Sampler;
import meanfield.flow.field.Schedule;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Ridge;
import meanfield.flow.law.Ridges;
import meanfield.flow.law.Samples;
import meanfield.flow.law.Target;
import meanfield.flow.law.Uniform;
import meanfield.flow.network.Network;
import meanfield.flow.network.Trainer;
import meanfield.flow.network.Training;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One step of training, and sampling from a network and from each kind of exact field. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class FlowBenchmark extends Measured {
    private static final ProbabilityPath PATH = ProbabilityPath.of(Schedule.geometric(0.01));
    private static final Target TWO_MODES = Mixture.of(Gaussian.round(0.3, -1, 0), Gaussian.round(0.5, 1, 1));

    @State(Scope.Benchmark)
    public static class Learner {
        @Param({"128", "500"})
        public int width;

        Trainer trainer;
        Network network;

        @Setup
        public void prepare() {
            Target data = new Samples(TWO_MODES.draw(10_000, new SplittableRandom(1)));
            List<Integer> hidden = List.of(width, width, width);
            network = new Trainer(data, PATH, Training.of(hidden, 256, 200, 1e-3, 1)).train(Progress.NONE);
            trainer = new Trainer(data, PATH, Training.of(hidden, 256, Integer.MAX_VALUE, 1e-3, 1));
        }
    }

    @State(Scope.Benchmark)
    public static class Exact {
        @Param({"mixture", "uniform", "ridges", "samples"})
        public String target;

        ExactField field;

        @Setup
        public void prepare() {
            Target chosen = switch (target) {
                case "mixture" -> TWO_MODES;
                case "uniform" -> new Uniform(new double[] {0, -1}, new double[] {1, 1});
                case "ridges" ->
                    Ridges.of(
                            new Ridge(Ridge.Shape.COS, 0.5, new double[] {1.5, 0.5}, 0),
                            new Ridge(Ridge.Shape.COS, -0.3, new double[] {-0.5, 2}, 0));
                default -> new Samples(TWO_MODES.draw(500, new SplittableRandom(1)));
            };
            field = new ExactField(chosen, PATH);
        }
    }

    @Benchmark
    public double trainingStep(Learner learner) {
        return learner.trainer.step();
    }

    @Benchmark
    public double[][] thousandNetworkSamples(Learner learner) {
        return Sampler.sample(learner.network, 1000, 1, Progress.NONE);
    }

    @Benchmark
    public double[][] thousandExactSamples(Exact exact) {
        return Sampler.sample(exact.field, 1000, 1, Progress.NONE);
    }
}
