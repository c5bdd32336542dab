package meanfield.propagator.volterra;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.Piece;

/** Joins the conditions of consecutive stretches into one. */
final class Conditions {
    private static final double TOLERANCE = 0.005;

    private final DoubleStream.Builder times = DoubleStream.builder();
    private final DoubleStream.Builder values = DoubleStream.builder();
    private Estimate largest = new Estimate(0, 0);
    private Piece longest;

    /** The earliest time from which the condition holds up to the end of the latest stretch. */
    private double heldSince;

    Conditions(double start) {
        longest = new Piece(start, start);
        heldSince = start;
    }

    /** Adds a stretch on which the condition is α_L + α_R over the divisor, and returns its largest value. */
    double add(Mesh mesh, Influence influence, IntToDoubleFunction divisor) {
        double[] fine = influence.integrals(mesh.fine());
        double[] coarse = influence.integrals(mesh.coarse());
        double top = mesh.fine().largest(node -> quotient(fine[node], divisor.applyAsDouble(node)));
        Estimate estimate =
                Estimate.of(top, mesh.coarse().largest(node -> quotient(coarse[node], divisor.applyAsDouble(node))));
        if (!Double.isFinite(estimate.value())) {
            throw new NotApplicableException("the condition is infinite, or beyond the range of a double");
        }
        largest = estimate.value() > largest.value() ? estimate : largest;
        double raise = top == 0 ? 1 : estimate.value() / top;
        double[] limits = new double[mesh.size()];
        Arrays.setAll(limits, node -> Condition.LIMIT / raise * divisor.applyAsDouble(node));
        int[] starts = estimate.value() <= Condition.LIMIT ? new int[mesh.size()] : influence.earliestStarts(limits);
        double since = heldSince;
        for (int node = 0; node < mesh.size(); node++) {
            times.add(mesh.time(node));
            values.add(Math.min(estimate.value(), raise * quotient(fine[node], divisor.applyAsDouble(node))));
            heldSince = starts[node] == 0 ? since : mesh.time(starts[node]);
            longest = mesh.time(node) - heldSince > longest.length() ? new Piece(heldSince, mesh.time(node)) : longest;
        }
        return estimate.value();
    }

    /** Returns whether the largest value is known to half a percent, and on which side of the limit it lies. */
    boolean isAccurate() {
        boolean straddles =
                largest.value() > Condition.LIMIT && largest.value() - 2 * largest.error() < Condition.LIMIT;
        return largest.isWithin(TOLERANCE, 0.01) && !straddles;
    }

    Condition joined() {
        return new Condition(times.build().toArray(), values.build().toArray(), longest);
    }

    private static double quotient(double integral, double divisor) {
        return integral == 0 ? 0 : integral / divisor;
    }
}
