package meanfield.propagator.lyapunov;

import java.util.function.DoubleFunction;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.propagator.Propagators;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.LinearSystem;

/**
 * Proposition 6: ‖Ψ_{T,S}‖² is the least λmax(M_S) over metrics with M_T = I and M′ + AᵀM + MA ⪯ 0, where A = D − H.
 */
public final class Metrics {
    private Metrics() {}

    /**
     * What a metric proves.
     *
     * @param admissible whether no solution's length in the metric grows over a step, beyond the accuracy of Ψ
     * @param largestRate the fastest that such a length grows over a step, per unit of time
     * @param worstTime the start of that step
     * @param logBound a bound on log ‖Ψ‖ that pays for any growth, and so is valid for any metric
     */
    public record Check(boolean admissible, double largestRate, double worstTime, double logBound) {}

    /** Returns the metric that attains the norm: u ↦ Ψ_{end,u}ᵀ Ψ_{end,u}. */
    public static DoubleFunction<Matrix> optimal(LinearSystem system, double end, double tolerance) {
        Propagators propagators = Propagators.of(system, tolerance);
        return time -> {
            Matrix psi = propagators.psi(end, time).toMatrix();
            return psi.transpose().times(psi);
        };
    }

    /**
     * Checks the inequality in its integrated form, Ψ_{t,s}ᵀ M_t Ψ_{t,s} ⪯ M_s over each step of the grid. That needs
     * no derivative, so the metric may jump and the bound does not rest on a difference quotient. It does not see
     * growth that is undone within a step.
     *
     * @param metric a symmetric positive definite matrix for each time; it need not end at the identity
     */
    public static Check check(LinearSystem system, DoubleFunction<Matrix> metric, TimeGrid grid) {
        Propagators propagators = Propagators.of(system, grid.tolerance());
        double[] times = grid.times();
        Spectrum before = checked(metric, times[0], system.size());
        double logBound = 0.5 * StrictMath.log(before.value(0));
        boolean admissible = true;
        double largestRate = Double.NEGATIVE_INFINITY;
        double worstTime = times[0];
        for (int k = 1; k < times.length; k++) {
            Spectrum after = checked(metric, times[k], system.size());
            Matrix psi = propagators.psi(times[k], times[k - 1]).toMatrix();
            double growth = after.map(Math::sqrt)
                    .times(psi)
                    .times(before.map(value -> 1 / Math.sqrt(value)))
                    .logNorm();
            double spread = Math.max(spread(before), spread(after));
            double error = 10 * grid.tolerance() * Math.sqrt(spread) + 1e-15 * spread;
            admissible &= growth <= error;
            logBound += growth + error;
            if (growth / (times[k] - times[k - 1]) > largestRate) {
                largestRate = growth / (times[k] - times[k - 1]);
                worstTime = times[k - 1];
            }
            before = after;
        }
        return new Check(
                admissible, largestRate, worstTime, logBound - 0.5 * StrictMath.log(before.value(system.size() - 1)));
    }

    private static double spread(Spectrum spectrum) {
        return spectrum.value(0) / spectrum.value(spectrum.size() - 1);
    }

    private static Spectrum checked(DoubleFunction<Matrix> metric, double time, int size) {
        Matrix matrix = metric.apply(time);
        String name = "the metric at t = " + time;
        Checks.requireSize("each row of " + name, matrix.columns(), size);
        Checks.requireSize("each column of " + name, matrix.rows(), size);
        Checks.requireFinite(name, matrix.data());
        Checks.require(
                matrix.minus(matrix.transpose()).rowSumNorm() <= Eigenbasis.ROUNDING * matrix.rowSumNorm(),
                name + " must be symmetric");
        Spectrum spectrum = Spectrum.of(matrix);
        Checks.require(
                spectrum.value(size - 1) > Eigenbasis.ROUNDING * Math.abs(spectrum.value(0)),
                name + " must be positive definite beyond rounding, but its eigenvalues run from "
                        + spectrum.value(size - 1) + " to " + spectrum.value(0));
        return spectrum;
    }
}
