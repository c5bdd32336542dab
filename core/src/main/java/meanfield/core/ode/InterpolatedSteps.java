package meanfield.core.ode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import meanfield.core.checkpoint.Archive;

/**
 * A quantity that is known at the ends of the steps of a multistep method. Those are short enough to interpolate
 * between, since the method does so with its slopes.
 */
final class InterpolatedSteps implements Steps {
    private final Supplier<double[]> latestValue;
    private final IntSupplier latestOrder;
    private final List<double[]> values = new ArrayList<>();
    private final List<Integer> orders = new ArrayList<>();

    InterpolatedSteps(Supplier<double[]> latestValue, IntSupplier latestOrder) {
        this.latestValue = latestValue;
        this.latestOrder = latestOrder;
        values.add(latestValue.get());
    }

    @Override
    public void addLatest() {
        values.add(latestValue.get());
        orders.add(latestOrder.getAsInt());
    }

    @Override
    public int forgetBefore(int step) {
        int dropped = Math.max(0, step - Adams.HIGHEST_ORDER);
        values.subList(0, dropped).clear();
        orders.subList(0, dropped).clear();
        return dropped;
    }

    @Override
    public int lookAhead() {
        return Adams.HIGHEST_ORDER;
    }

    @Override
    public double numbers() {
        return (double) values.size() * values.get(0).length;
    }

    @Override
    public Sum value(double[] times, int step, double time) {
        return around(times, step, polynomial -> polynomial.value(time));
    }

    @Override
    public Sum slope(double[] times, int step, double time) {
        return around(times, step, polynomial -> polynomial.slope(time));
    }

    @Override
    public void transfer(Archive archive) {
        archive.list(values);
        archive.counts(orders);
    }

    private Sum around(double[] times, int step, Function<Newton, double[]> weights) {
        int count = orders.get(step) + 1;
        int first = firstNode(times, step, count);
        Newton polynomial =
                new Newton(Arrays.copyOfRange(times, first, first + count), times[step], times[step + 1] - times[step]);
        return new Sum(
                weights.apply(polynomial), values.subList(first, first + count).toArray(double[][]::new));
    }

    /**
     * Starts from the times that the step itself used, and trades earlier ones for later ones while that magnifies errors
     * less. It stops before a much shorter step, which marks something like a kink, and times too close to use from afar.
     */
    private static int firstNode(double[] times, int step, int count) {
        double halfStep = (times[step + 1] - times[step]) / 2;
        double middle = times[step] + halfStep;
        int first = step + 2 - count;
        while (first + count < times.length
                && first < step
                && times[first + count] - times[first + count - 1] > halfStep
                && magnification(times, first + 1, count, middle) < magnification(times, first, count, middle)) {
            first++;
        }
        return first;
    }

    /** Returns the Lebesgue function: the sum of the sizes of the values' weights. */
    private static double magnification(double[] times, int first, int count, double time) {
        double sum = 0;
        for (int node = first; node < first + count; node++) {
            double weight = 1;
            for (int other = first; other < first + count; other++) {
                weight *= other == node ? 1 : (time - times[other]) / (times[node] - times[other]);
            }
            sum += Math.abs(weight);
        }
        return sum;
    }
}
