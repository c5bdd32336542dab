package meanfield.flow;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Schedule;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Ridge;
import meanfield.flow.law.Ridges;
import meanfield.flow.law.Samples;
import meanfield.flow.law.Target;
import meanfield.flow.law.Uniform;

/** Seeded fields. Twelve consecutive seeds pair each of the four kinds of target with each of the three schedules. */
public final class RandomTargets {
    private RandomTargets() {}

    public static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    public static ExactField field(int seed, int dimension) {
        SplittableRandom random = new SplittableRandom(seed);
        double sigmaMin = random.nextDouble(0.05, 0.3);
        Schedule schedule = List.of(Schedule.geometric(sigmaMin), Schedule.linear(sigmaMin), Schedule.cosine(sigmaMin))
                .get(seed % 3);
        double gamma = seed % 5 < 2 ? 1 : random.nextDouble(1, 3);
        return new ExactField(target(seed % 4, dimension, random), new ProbabilityPath(schedule, gamma));
    }

    private static Target target(int kind, int dimension, SplittableRandom random) {
        return switch (kind) {
            case 0 ->
                new Mixture(
                        random.doubles(3, 0.2, 1).toArray(),
                        Stream.generate(() -> gaussian(dimension, random))
                                .limit(3)
                                .toList());
            case 1 ->
                new Uniform(
                        random.doubles(dimension, -1.5, -0.2).toArray(),
                        random.doubles(dimension, 0, 1.5).toArray());
            case 2 ->
                Ridges.of(
                        new Ridge(Ridge.Shape.COS, random.nextDouble(-1, 1), vector(dimension, random), 0.3),
                        new Ridge(Ridge.Shape.LOGCOSH, random.nextDouble(-0.7, 1.5), vector(dimension, random), -0.5));
            default ->
                new Samples(Stream.generate(() -> vector(dimension, random))
                        .limit(7)
                        .toArray(double[][]::new));
        };
    }

    private static Gaussian gaussian(int dimension, SplittableRandom random) {
        double[] factor = vector(dimension, random);
        double[][] covariance = new double[dimension][dimension];
        for (int i = 0; i < dimension; i++) {
            int row = i;
            Arrays.setAll(covariance[i], j -> 0.3 * (factor[row] * factor[j]) + (row == j ? 0.15 : 0));
        }
        return new Gaussian(vector(dimension, random), covariance);
    }

    public static double[] vector(int dimension, SplittableRandom random) {
        return random.doubles(dimension, -1.3, 1.3).toArray();
    }
}
