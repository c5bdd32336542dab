package meanfield.particles.assumptions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import meanfield.core.function.Chebyshev;
import meanfield.core.function.Integral;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.WideMatrix;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;

/**
 * One neuron's J between any two times, where J′ = A J and D is the symmetric part of A. Each step of the solution starts
 * afresh from the identity, so J_{r,q} is a product of well-conditioned factors however far J_{q,0} is from invertible.
 */
final class LocalPropagator {
    /** The degree of a Dormand–Prince step's interpolant. */
    private static final Chebyshev RULE = new Chebyshev(7);

    private static final int CELLS_PER_STEP = 3;

    private final DoubleFunction<Matrix> drift;
    private final Matrix identity;
    private final double[] stepTimes;

    /** By step: J from its start to each Chebyshev point. */
    private final List<double[][]> steps = new ArrayList<>();

    /** By cell: the estimated ∫‖D′‖ up to its start. */
    private final double[] variations;

    private final Map<Long, WideMatrix> products = new HashMap<>();
    private final Map<Integer, Double> rises = new HashMap<>();

    LocalPropagator(DoubleFunction<Matrix> drift, double start, double end, double tolerance) {
        this.drift = drift;
        identity = Matrix.identity(drift.apply(start).rows());
        stepTimes = solve(start, end, tolerance);
        variations = variations();
    }

    /** Returns log ‖J_{r,q}‖, for q ≤ r. */
    double logNorm(double q, double r) {
        if (q == r) {
            return 0;
        }
        int first = stepAt(q);
        int last = stepAt(r);
        WideMatrix fromStep = WideMatrix.of(within(last, r)).times(wholeSteps(first, last));
        // J_{r,q} = X W⁻¹ has the norm of its transpose, which is one solve.
        Matrix transposed = fromStep.normalised().transpose();
        Matrix j = q == stepTimes[first]
                ? transposed
                : within(first, q).transpose().solve(transposed);
        return fromStep.logScale() + j.logNorm();
    }

    /** Returns an estimate from above of ∫‖D′‖ over an interval, with D′ taken in a frame that does not spin. */
    double variation(double from, double to) {
        return variationTo(to) - variationTo(from);
    }

    /** Returns Grönwall's bound on log ‖J_{r,q}‖ for all q ≤ r within an interval. */
    double growthBound(double from, double to) {
        double sum = 0;
        for (int step = stepAt(from); step <= stepAt(to); step++) {
            sum += rises.computeIfAbsent(step, this::rise);
        }
        return sum;
    }

    private double rise(int step) {
        double end = stepTimes[step + 1];
        Integral rate =
                Integral.of(time -> Math.max(0, drift.apply(time).topEigenvalue()), stepTimes[step], end, 1e-3, 1e-6);
        return rate.valueTo(end) + rate.errorTo(end);
    }

    private double[] solve(double start, double end, double tolerance) {
        int size = identity.rows();
        Field field = (time, state, slope) -> System.arraycopy(
                drift.apply(time).times(Matrix.wrap(size, size, state)).data(), 0, slope, 0, slope.length);
        Accuracy accuracy = Accuracy.relative(tolerance, size * size);
        Stepper stepper = new Stepper(Method.DORMAND_PRINCE, field, start, identity.data(), accuracy);
        List<Double> times = new ArrayList<>(List.of(start));
        while (stepper.time() < end) {
            double from = stepper.time();
            // A limit on the step keeps a drift that starts near 0 from being stepped over whole.
            stepper.step(Math.min(end, from + (end - start) / 4));
            double[][] samples = new double[RULE.degree() + 1][size * size];
            for (int k = 0; k < samples.length; k++) {
                stepper.stateAt(RULE.point(k, from, stepper.time()), samples[k]);
            }
            steps.add(samples);
            times.add(stepper.time());
            System.arraycopy(identity.data(), 0, stepper.state(), 0, size * size);
            stepper.restart();
        }
        return times.stream().mapToDouble(Double::doubleValue).toArray();
    }

    /**
     * With S the spin of the frame, the derivative of D is D′ + DS − SD = D′ + (AᵀA − AAᵀ)/2. Each cell takes the largest
     * Frobenius norm among its own difference quotient and its neighbours'.
     */
    private double[] variations() {
        double[] rates = new double[steps.size() * CELLS_PER_STEP];
        Matrix before = drift.apply(stepTimes[0]);
        for (int cell = 0; cell < rates.length; cell++) {
            Matrix after = drift.apply(cellStart(cell + 1));
            Matrix middle = before.plus(after).times(0.5);
            Matrix spin = middle.transpose().times(middle).minus(middle.times(middle.transpose()));
            Matrix change = after.minus(before).symmetricPart().times(1 / cellLength(cell));
            rates[cell] = Vectors.norm(change.plusTimes(0.5, spin).data());
            before = after;
        }
        double[] sums = new double[rates.length + 1];
        for (int cell = 0; cell < rates.length; cell++) {
            double[] near = Arrays.copyOfRange(rates, Math.max(0, cell - 1), cell + 2);
            sums[cell + 1] = sums[cell] + Vectors.largest(near) * cellLength(cell);
        }
        return sums;
    }

    private double variationTo(double time) {
        int step = stepAt(time);
        double place = CELLS_PER_STEP * (step + fraction(step, time));
        int cell = Math.min((int) place, variations.length - 2);
        return variations[cell] + (place - cell) * (variations[cell + 1] - variations[cell]);
    }

    private double cellStart(int cell) {
        int step = cell / CELLS_PER_STEP;
        int rest = cell % CELLS_PER_STEP;
        return rest == 0 ? stepTimes[step] : stepTimes[step] + rest * cellLength(cell);
    }

    private double cellLength(int cell) {
        int step = cell / CELLS_PER_STEP;
        return (stepTimes[step + 1] - stepTimes[step]) / CELLS_PER_STEP;
    }

    /** Returns J from the start of one step to the start of another. Cuts at round numbers let products be shared. */
    private WideMatrix wholeSteps(int from, int to) {
        if (to - from < 2) {
            return WideMatrix.of(to == from ? identity : within(from, stepTimes[to]));
        }
        long key = (long) from * stepTimes.length + to;
        WideMatrix product = products.get(key);
        if (product == null) {
            int cut = (to - 1) & -Integer.highestOneBit(from ^ (to - 1));
            product = wholeSteps(cut, to).times(wholeSteps(from, cut));
            products.put(key, product);
        }
        return product;
    }

    private Matrix within(int step, double time) {
        double[] entries = Vectors.combination(RULE.valueWeights(fraction(step, time)), steps.get(step));
        return Matrix.wrap(identity.rows(), identity.rows(), entries);
    }

    private double fraction(int step, double time) {
        return (time - stepTimes[step]) / (stepTimes[step + 1] - stepTimes[step]);
    }

    private int stepAt(double time) {
        int found = Arrays.binarySearch(stepTimes, time);
        return Math.min(found >= 0 ? found : -found - 2, steps.size() - 1);
    }
}
