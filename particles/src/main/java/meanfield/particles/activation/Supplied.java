package meanfield.particles.activation;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import meanfield.core.Checks;
import meanfield.core.NumericalException;

/** A user's activation. Nothing is assumed of it: its derivatives are checked, and its smoothness is measured. */
final class Supplied implements Activation {
    /** A tail is measured at the next length up among the powers of 2^(1/8). */
    private static final int LENGTHS_PER_DOUBLING = 8;

    private static final double SHORTEST_MEASURED = 0.125;

    private final String name;
    private final List<DoubleUnaryOperator> derivatives;

    /** Why there is no continuous second derivative. */
    private final Optional<String> roughness;

    private final Map<Integer, HermiteTail> tails = new ConcurrentHashMap<>();

    Supplied(String name, List<DoubleUnaryOperator> derivatives) {
        Checks.require(!name.isBlank(), "an activation needs a name, for messages");
        this.name = name;
        this.derivatives = derivatives;
        roughness = Inspection.roughness(name, derivatives);
    }

    @Override
    public void evaluate(int order, double[] x, double[] out, int length) {
        Checks.require(order < derivatives.size(), name + " was given no second derivative");
        DoubleUnaryOperator function = derivatives.get(order);
        for (int i = 0; i < length; i++) {
            out[i] = function.applyAsDouble(x[i]);
            if (Double.isNaN(out[i]) && Double.isFinite(x[i])) {
                throw new NumericalException(Inspection.notFinite(name, order, x[i], out[i]));
            }
        }
    }

    @Override
    public boolean isSmooth() {
        return roughness.isEmpty();
    }

    @Override
    public double terms(double length, double level) {
        double doublings = StrictMath.log(Math.max(length, SHORTEST_MEASURED)) / StrictMath.log(2);
        return tails.computeIfAbsent(
                        (int) Math.ceil(LENGTHS_PER_DOUBLING * doublings),
                        step -> new HermiteTail(this, StrictMath.pow(2, (double) step / LENGTHS_PER_DOUBLING)))
                .terms(level);
    }

    @Override
    public Optional<String> whyNoKernel() {
        return roughness.or(Activation.super::whyNoKernel);
    }

    @Override
    public String toString() {
        return name;
    }
}
