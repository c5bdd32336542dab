package meanfield.flow.lipschitz;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import meanfield.flow.PowerLaw;

/**
 * Assumption 3.4 as measured, with τ = σ_t / t^γ. A rate is the exponent of a power of τ fitted to the smallest τ
 * reached, and is empty if the quantity is 0 there. The assumption asks for rates of at least 3 in (I) and above 0 in
 * (II), with constants that do not grow as σ_min falls.
 *
 * @param splitTime t* = 2^(−1/γ)
 * @param offDiagonalRate of sup |Cov(Y)_ij| over i ≠ j
 * @param offDiagonalConstant the least constant in (I): the largest ratio of that to τ³ from t* on
 * @param varianceRate 1/κ, of sup |Var(Y_i)/τ² − 1|
 * @param varianceConstant the least constant in (II) for κ = 1: the largest ratio of that to τ from t* on
 * @param covarianceConstant the least C in (III): the largest Cov(Y)_ij up to t*
 */
public record CovarianceDecay(
        double splitTime,
        OptionalDouble offDiagonalRate,
        double offDiagonalConstant,
        OptionalDouble varianceRate,
        double varianceConstant,
        double covarianceConstant) {

    static CovarianceDecay of(double splitTime, List<Slice> all, List<Slice> finest) {
        List<Slice> late =
                all.stream().filter(slice -> slice.time() >= splitTime).toList();
        List<Slice> early =
                all.stream().filter(slice -> slice.time() <= splitTime).toList();
        return new CovarianceDecay(
                splitTime,
                rate(finest, Slice::offDiagonal),
                largest(late, slice -> slice.offDiagonal() / Math.pow(slice.resolution(), 3)),
                rate(finest, Slice::varianceExcess),
                largest(late, slice -> slice.varianceExcess() / slice.resolution()),
                largest(early, Slice::covariance));
    }

    private static OptionalDouble rate(List<Slice> slices, ToDoubleFunction<Slice> quantity) {
        return PowerLaw.exponent(
                slices.stream().mapToDouble(Slice::resolution).toArray(),
                slices.stream().mapToDouble(quantity).toArray());
    }

    private static double largest(List<Slice> slices, ToDoubleFunction<Slice> quantity) {
        return slices.stream().mapToDouble(quantity).max().orElseThrow();
    }
}
