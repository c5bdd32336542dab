package meanfield.flow.evaluation;

import java.util.SplittableRandom;
import java.util.function.Function;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.flow.field.Sampler;
import meanfield.flow.field.VectorField;
import meanfield.flow.law.Target;
import meanfield.flow.transport.Wasserstein;

/**
 * How near a field's samples come to the target. Two finite sets from one law are already some way apart, so the
 * distance means something only beside its floor.
 *
 * @param distance W1 between samples of the field and as many draws from the target
 * @param floor W1 between two independent draws from the target of that size
 */
public record Fidelity(Estimate distance, Estimate floor) {
    /** Measures both on {@code repeats} fresh sets of {@code count} points. */
    public static Fidelity measure(
            VectorField field, Target target, int count, int repeats, long seed, Progress progress) {
        requireMeasurable(target, count, repeats);
        Checks.requireSize("the field's dimension", field.dimension(), target.dimension());
        SplittableRandom random = new SplittableRandom(seed).split();
        double[] distances = new double[repeats];
        double[] floors = new double[repeats];
        for (int repeat = 0; repeat < repeats; repeat++) {
            int done = repeat;
            Progress part = (stage, share) -> progress.report("W1", (done + share) / repeats);
            long sampleSeed = random.nextLong();
            double[][] reference = target.draw(count, random);
            double[][] other = target.draw(count, random);
            distances[repeat] = distance(
                    progress, inside -> Sampler.sample(field, count, sampleSeed, part.with(inside)), reference);
            floors[repeat] = distance(progress, inside -> other, reference);
        }
        return new Fidelity(Estimate.of(distances), Estimate.of(floors));
    }

    private static double distance(Progress progress, Function<Checkpoint, double[][]> points, double[][] reference) {
        return progress.checkpoint()
                .rememberNumber("W1", inside -> Wasserstein.distance(points.apply(inside), reference, inside));
    }

    /** Throws {@link IllegalArgumentException} if {@link #measure} would refuse these sizes. */
    public static void requireMeasurable(Target target, int count, int repeats) {
        Sampler.requireRoom(count, target.dimension());
        Checks.requireAtLeast("repeats", repeats, 2);
        Checks.require(
                target.dimension() == 1 || (long) count * count <= Wasserstein.MAX_PAIRS,
                "count must be at most " + Math.round(Math.sqrt((double) Wasserstein.MAX_PAIRS)) + ", not " + count);
    }
}
