package meanfield.core.ode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import meanfield.core.checkpoint.Archive;

/**
 * A function of the state, known at the ends of the steps of a multistep method. Those are short enough to interpolate
 * between, since the method does so with its slopes.
 */
final class InterpolatedSteps implements Steps {
    private final Supplier<double[]> latestValue;
    private final IntSupplier latestOrder;
    private final List<double[]> values = new ArrayList<>();
    private final List<Integer> orders = new ArrayList<>();

    InterpolatedSteps(double[] first, Supplier<double[]> latestValue, IntSupplier latestOrder) {
        this.latestValue = latestValue;
        this.latestOrder = latestOrder;
        values.add(first);
    }

    @Override
    public void addLatest() {
        values.add(latestValue.get());
        orders.add(latestOrder.getAsInt());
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

    /** Takes as many values as the step took slopes, but from both its sides, which errs far less. */
    private Sum around(double[] times, int step, Function<Newton, double[]> weights) {
        int count = orders.get(step) + 1;
        int first = Math.min(step + 1 - count / 2, times.length - count);
        Newton polynomial =
                new Newton(Arrays.copyOfRange(times, first, first + count), times[step], times[step + 1] - times[step]);
        return new Sum(
                weights.apply(polynomial), values.subList(first, first + count).toArray(double[][]::new));
    }
}
