package meanfield.examples;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import meanfield.core.Progress;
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
import meanfield.flow.lipschitz.LipschitzProfile;

/**
 * ∫Γ against σ_min. For classes (12) and (13) it stays bounded under the linear and cosine schedules, as Theorem 3.5
 * says, and creeps up under those that drop the noise before the signal has arrived. It grows like log(1/σ_min) for the
 * uniform law of Example 3.7, and like 1/σ_min² for a table of points.
 */
public final class LipschitzAgainstNoise {
    private LipschitzAgainstNoise() {}

    public static void main(String[] arguments) {
        List<Map.Entry<String, Target>> targets = List.of(
                Map.entry("log-concave (12)", Ridges.of(new Ridge(Ridge.Shape.LOGCOSH, 1.5, new double[] {1}, 0))),
                Map.entry("perturbed (13)", Ridges.of(new Ridge(Ridge.Shape.COS, 0.5, new double[] {2}, 0))),
                Map.entry("two Gaussians", Mixture.of(Gaussian.round(0.5, -1.0), Gaussian.round(0.5, 1.0))),
                Map.entry("uniform", new Uniform(new double[] {0}, new double[] {1})),
                Map.entry("two points", new Samples(new double[][] {{0}, {1}})));
        List<Map.Entry<String, DoubleFunction<Schedule>>> schedules = List.of(
                Map.entry("geometric", Schedule::geometric),
                Map.entry("linear", Schedule::linear),
                Map.entry("cosine", Schedule::cosine),
                Map.entry("reciprocal", LipschitzAgainstNoise::reciprocal));

        System.out.printf("%-18s %-11s %10s %10s %10s %10s%n", "target", "sigma_min:", "1e-1", "1e-2", "1e-3", "1e-4");
        for (var target : targets) {
            for (var schedule : schedules) {
                System.out.printf("%-18s %-11s", target.getKey(), schedule.getKey());
                for (double sigmaMin : new double[] {1e-1, 1e-2, 1e-3, 1e-4}) {
                    var field = new ExactField(
                            target.getValue(),
                            ProbabilityPath.of(schedule.getValue().apply(sigmaMin)));
                    System.out.printf(
                            " %10.4g",
                            LipschitzProfile.of(field, 3, Progress.NONE).integral());
                }
                System.out.println();
            }
        }
    }

    /** A schedule of one's own: σ_t = 1 / (1 + k t²). */
    private static Schedule reciprocal(double sigmaMin) {
        double k = 1 / sigmaMin - 1;
        return new Schedule(t -> 1 / (1 + k * t * t), t -> -2 * k * t / Math.pow(1 + k * t * t, 2));
    }
}
