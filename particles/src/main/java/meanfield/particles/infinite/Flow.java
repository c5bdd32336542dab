package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.particles.exact.Chart;

/**
 * The limit as it acts on single neurons and on their gaps.
 *
 * @param harmonics by degree
 * @param even whether a neuron and its opposite are the same function, so that positive overlaps stand for all
 * @param reversed whether overlaps are taken with the opposite of the teacher's first neuron
 * @param cutOff whether the kernel is no polynomial, so that the harmonics are only the first of infinitely many
 */
public record Flow(
        DoubleFunction<Slope> slopes,
        List<Harmonics> harmonics,
        int dimension,
        boolean even,
        boolean reversed,
        boolean cutOff) {
    private static final double TOLERANCE = 1e-8;

    public Flow withSlopes(DoubleFunction<Slope> others) {
        return new Flow(others, harmonics, dimension, even, reversed, cutOff);
    }

    /** Returns the same flow in the overlaps with the teacher's first neuron. */
    Flow facingTeacher() {
        return reversed
                ? new Flow(time -> slopes.apply(time).mirrored(), harmonics, dimension, even, false, cutOff)
                : this;
    }

    /** Returns the number of entries of D that differ. */
    int components() {
        return harmonics.get(harmonics.size() - 1).components();
    }

    /**
     * Starts neurons at these places u = artanh α. The state is all their places, followed by all their integrals of
     * λ(D).
     */
    Stepper follow(double[] places, double start) {
        int count = places.length;
        int components = components();
        Field field = (time, state, slope) -> {
            double[] neurons = neurons(state);
            Slope now = slopes.apply(time);
            double[] own = new double[3];
            for (int i = 0; i < count; i++) {
                now.at(neurons[2 * i], own, 0);
                slope[i] = own[0];
                slope[count + i] = Math.max(own[1], own[components]);
            }
        };
        return new Stepper(
                Method.DORMAND_PRINCE, field, start, Arrays.copyOf(places, 2 * count), new Accuracy(TOLERANCE, 1, 1));
    }

    /** Returns the neurons (α, s) of a state, one after another. */
    static double[] neurons(double[] state) {
        return Chart.MERCATOR.toNodes(Arrays.copyOf(state, state.length / 2));
    }

    /** Returns about the angle between one of these neurons (α, s) and the next. */
    static double gapAfter(double[] neurons, int index) {
        return Math.abs(neurons[2 * index + 2] - neurons[2 * index])
                + Math.abs(neurons[2 * index + 3] - neurons[2 * index + 1]);
    }

    /** Returns the logarithm of the density of u at the start, sech^(d−1) u, which is 0 at the equator. */
    double logDensity(double place) {
        double distance = Math.abs(place);
        return (1 - dimension) * (distance + StrictMath.log1p(StrictMath.expm1(-2 * distance) / 2));
    }
}
