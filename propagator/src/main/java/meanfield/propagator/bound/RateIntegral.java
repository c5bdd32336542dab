package meanfield.propagator.bound;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import meanfield.core.function.Integral;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Phase;
import meanfield.propagator.system.Piece;

/** Integrates a function of a system's matrices over time, piece by piece, with the estimated error added. */
final class RateIntegral {
    private RateIntegral() {}

    /** Returns the integral from the first of these rising times to each of them. */
    static double[] fromAbove(LinearSystem system, DoubleUnaryOperator rate, double[] times, double tolerance) {
        double period = system.period().orElse(Double.POSITIVE_INFINITY);
        if (times[times.length - 1] - times[0] <= period) {
            return directly(system, rate, times, tolerance);
        }
        double start = Phase.of(times[0], period).within();
        Phase[] elapsed = Arrays.stream(times)
                .mapToObj(time -> Phase.of(time - times[0], period))
                .toArray(Phase[]::new);
        double[] cuts = DoubleStream.concat(Stream.of(elapsed).mapToDouble(Phase::within), DoubleStream.of(period))
                .map(within -> start + within)
                .sorted()
                .toArray();
        double[] integrals = directly(system, rate, cuts, tolerance * period / (times[times.length - 1] - times[0]));
        return Stream.of(elapsed)
                .mapToDouble(phase -> phase.turns() * integrals[cuts.length - 1]
                        + integrals[Arrays.binarySearch(cuts, start + phase.within())])
                .toArray();
    }

    private static double[] directly(LinearSystem system, DoubleUnaryOperator rate, double[] times, double tolerance) {
        double[] integrals = new double[times.length];
        double span = times[times.length - 1] - times[0];
        double before = 0;
        int next = 1;
        List<Piece> pieces = Piece.between(system, times[0], times[times.length - 1]).stream()
                .flatMap(piece -> piece.cut(span / system.hints().leastParts()).stream())
                .toList();
        for (Piece piece : pieces) {
            DoubleUnaryOperator within;
            if (system.hints().isConstantOn(piece)) {
                double value = rate.applyAsDouble(piece.middle());
                within = time -> value * (time - piece.start());
            } else {
                DoubleUnaryOperator inside = time -> rate.applyAsDouble(piece.inside(time));
                Integral integral = Integral.of(
                        inside, piece.start(), piece.end(), Math.max(tolerance, 1e-13), piece.length() / span);
                within = time -> integral.valueTo(time) + integral.errorTo(time);
            }
            for (; next < times.length && times[next] <= piece.end(); next++) {
                integrals[next] = before + within.applyAsDouble(times[next]);
            }
            before += within.applyAsDouble(piece.end());
        }
        return integrals;
    }
}
