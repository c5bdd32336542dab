package meanfield.flow.evaluation;

import java.util.SplittableRandom;
import meanfield.core.Checks;
import meanfield.core.Progress;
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
            double[][] samples = Sampler.sample(
                    field, count, random.nextLong(), (stage, share) -> progress.report("W1", (done + share) / repeats));
            double[][] reference = target.draw(count, random);
            distances[repeat] = Wasserstein.distance(samples, reference);
            floors[repeat] = Wasserstein.distance(target.draw(count, random), reference);
        }
        return new Fidelity(Estimate.of(distances), Estimate.of(floors));
    }

    /** Throws {@link IllegalArgumentException} if {@link #measure} would refuse these sizes. */
    public static void requireMeasurable(Target target, int count, int repeats) {
        Checks.requireAtLeast("count", count, 1);
        Checks.requireAtLeast("repeats", repeats, 2);
        Checks.require(
                target.dimension() == 1 || (long) count * count <= Wasserstein.MAX_PAIRS,
                "count must be at most " + Math.round(Math.sqrt((double) Wasserstein.MAX_PAIRS)) + ", not " + count);
    }
}
