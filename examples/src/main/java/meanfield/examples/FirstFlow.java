package meanfield.examples;

import java.util.List;
import java.util.SplittableRandom;
import meanfield.core.Progress;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Sampler;
import meanfield.flow.field.Schedule;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Samples;
import meanfield.flow.law.Target;
import meanfield.flow.lipschitz.Amplification;
import meanfield.flow.lipschitz.LipschitzProfile;
import meanfield.flow.lipschitz.Region;
import meanfield.flow.network.Network;
import meanfield.flow.network.Trainer;
import meanfield.flow.network.Training;
import meanfield.flow.transport.Wasserstein;

/** Analyses the exact flow to two modes, then learns it from draws and measures the samples. */
public final class FirstFlow {
    private FirstFlow() {}

    public static void main(String[] arguments) {
        Target target = Mixture.of(Gaussian.round(0.4, -1, 0), Gaussian.round(0.4, 1, 0));
        ProbabilityPath path = ProbabilityPath.of(Schedule.cosine(0.01));
        ExactField field = new ExactField(target, path);
        Region region = Region.covering(target);
        double gronwall = LipschitzProfile.of(field, region, Progress.NONE).integral();
        double truth = Amplification.search(field, region, Progress.NONE).logNorm();

        SplittableRandom random = new SplittableRandom(7);
        Samples rows = new Samples(target.draw(5000, random));
        Training training = Training.of(List.of(32, 32), 128, 2000, 5e-3, 1);
        Network network = new Trainer(rows, path, training).train(Progress.NONE);
        double[][] samples = Sampler.sample(network, 1000, 1, Progress.NONE);
        double distance = Wasserstein.distance(samples, target.draw(1000, random));

        System.out.printf("log amplification %.3f, Grönwall's exponent %.3f, W1 %.3f%n", truth, gronwall, distance);
    }
}
