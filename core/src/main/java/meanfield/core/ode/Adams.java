package meanfield.core.ode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import meanfield.core.Checks;
import meanfield.core.checkpoint.Archive;
import meanfield.core.kernel.Vectors;

/**
 * Adams's method with a changing order k, after Shampine and Gordon, Computer Solution of Ordinary Differential
 * Equations (1975). A step integrates the polynomial through the last k slopes, evaluates the field there, integrates
 * again with that slope added, and has {@link CorrectedSlope} update the slope. The last term of the second polynomial
 * estimates the error, and the terms beside it say whether another order would take longer steps. Hipparchus's Adams
 * methods keep one order.
 */
final class Adams implements Scheme {
    static final int HIGHEST_ORDER = 12;

    /** The share of the tolerance that one step may use. There are many short ones, and their errors can add up. */
    private static final double SHARE = 1.0 / 12;

    /** The next step aims at this share of the error that is allowed. */
    private static final double AIM = 0.4;

    /** Uneven steps raise the error of a higher order more than its estimate shows, so an order is held for a while. */
    private static final int STEPS_BEFORE_RAISE = 4;

    private final Field field;
    private final CorrectedSlope corrected;
    private final Accuracy accuracy;

    /** From this order on, a higher one is not worth a second evaluation. It grows with the digits asked for. */
    private final long ampleOrder;

    /** The newest first. Place 0 is the end of the latest step, or of the one being tried. */
    private final double[] times = new double[HIGHEST_ORDER + 1];

    private final double[][] slopes = new double[HIGHEST_ORDER + 1][0];
    private final double[] error;

    /** What the corrector added to the predicted state. */
    private final double[] move;

    private double[] state;
    private double[] start;
    private int slopesKnown;
    private int order;
    private int nextOrder;
    private int stepsAtOrder;

    Adams(Field field, double[] state, Accuracy accuracy) {
        this.field = field;
        this.accuracy = accuracy;
        ampleOrder = Math.max(4, Math.round(-0.8 * StrictMath.log10(accuracy.tolerance())));
        this.state = state.clone();
        start = new double[state.length];
        error = new double[state.length];
        move = new double[state.length];
        corrected = new CorrectedSlope(field, accuracy);
    }

    @Override
    public double[] state() {
        return state;
    }

    @Override
    public boolean restart() {
        slopesKnown = 0;
        corrected.doubt();
        return false;
    }

    @Override
    public double[] begin(double time) {
        if (slopesKnown == 0) {
            slopes[0] = new double[state.length];
            field.slope(time, state, slopes[0]);
            times[0] = time;
            slopesKnown = 1;
            nextOrder = 1;
        }
        double[] spare = start;
        start = state;
        state = spare;
        spare = slopes[HIGHEST_ORDER];
        System.arraycopy(slopes, 0, slopes, 1, HIGHEST_ORDER);
        System.arraycopy(times, 0, times, 1, HIGHEST_ORDER);
        slopes[0] = spare.length == 0 ? new double[state.length] : spare;
        slopesKnown = Math.min(slopesKnown + 1, slopes.length);
        return slopes[1];
    }

    @Override
    public double[] start() {
        return start;
    }

    @Override
    public int firstOrder() {
        return 2;
    }

    @Override
    public Outcome attempt(double end, boolean retried) {
        stepsAtOrder = nextOrder == order ? Math.min(stepsAtOrder + 1, STEPS_BEFORE_RAISE) : 1;
        order = nextOrder;
        times[0] = end;
        integrate(1, end, state);
        field.slope(end, state, slopes[0]);
        int lowest = Math.max(1, order - 1);
        double[] ratios = correct(lowest, Math.min(order + 1, slopesKnown - 1));
        double ratio = ratios[order - lowest];
        if (!(ratio <= 1)) {
            corrected.doubt();
            nextOrder = retried || ratios[0] < ratio ? lowest : order;
            return new Outcome(false, Double.isNaN(ratio) ? 0.2 : Math.max(0.2, growth(ratio, order)));
        }
        double size = Math.abs(end - times[1]);
        corrected.update(end, size, order, state, move, slopes[0]);
        double caution = accuracy.caution(start, slopes[1], slopes[0], size);
        int highest = Math.max(lowest, highestNextOrder(size));
        double factor = 0;
        for (int k = 0; k < ratios.length && lowest + k <= highest; k++) {
            if (growth(caution * ratios[k], lowest + k) > factor) {
                factor = growth(caution * ratios[k], lowest + k);
                nextOrder = lowest + k;
            }
        }
        factor = Math.max(factor, Math.min(1, growth(ratios[nextOrder - lowest], nextOrder)));
        boolean starting = order == slopesKnown - 1 && order < HIGHEST_ORDER;
        if (starting && nextOrder == order) {
            nextOrder++;
        }
        return new Outcome(true, Math.min(factor, retried ? 1 : starting && order < 5 ? 10 : 2));
    }

    @Override
    public void stateAt(double time, double[] out) {
        integrate(0, time, out);
    }

    @Override
    public double mostSteps() {
        return 1.5e7;
    }

    @Override
    public Steps keep(UnaryOperator<double[]> kept) {
        Checks.require(kept.apply(state) == state, "Adams's method keeps slopes, and so no function of the state");
        requireUnstarted();
        return new Slopes();
    }

    @Override
    public Steps interpolate(Supplier<double[]> latest) {
        requireUnstarted();
        return new InterpolatedSteps(latest, () -> order);
    }

    @Override
    public void transfer(Archive archive) {
        archive.fill(state, start, times);
        Arrays.setAll(slopes, k -> archive.array(slopes[k]));
        slopesKnown = archive.count(slopesKnown);
        order = archive.count(order);
        nextOrder = archive.count(nextOrder);
        stepsAtOrder = archive.count(stepsAtOrder);
        corrected.transfer(archive);
    }

    private void requireUnstarted() {
        Checks.require(slopesKnown == 0, "Adams's method keeps a solution only from its start");
    }

    /** Holds an order once the start is over, and keeps to those with one evaluation if they are high enough. */
    private int highestNextOrder(double size) {
        int next = stepsAtOrder < STEPS_BEFORE_RAISE && slopesKnown > HIGHEST_ORDER ? order : order + 1;
        int cheap = corrected.highestOrderWithout(size);
        return cheap >= ampleOrder ? Math.min(next, cheap) : next;
    }

    private static double growth(double ratio, int order) {
        return StrictMath.pow(AIM / ratio, 1.0 / (order + 1));
    }

    /** Sets out to the start plus the integral of the polynomial through the slopes from this place to the order's. */
    private void integrate(int newest, double time, double[] out) {
        double[] integral = polynomial(newest, order).integral(time);
        double[] weights = Arrays.copyOf(integral, integral.length + 1);
        double[][] terms = Arrays.copyOfRange(slopes, newest, order + 2);
        weights[integral.length] = 1;
        terms[integral.length] = start;
        Vectors.combine(weights, terms, out);
    }

    private Newton polynomial(int newest, int oldest) {
        return new Newton(Arrays.copyOfRange(times, newest, oldest + 1), times[1], times[0] - times[1]);
    }

    /** Corrects the state, and returns the error at each of these orders as a multiple of what is allowed. */
    private double[] correct(int lowest, int highest) {
        Newton polynomial = polynomial(0, highest);
        double[][] estimates = new double[highest - lowest + 1][];
        Arrays.setAll(estimates, k -> polynomial.integralOfTerm(lowest + k, times[0]));
        // The correction and the estimate are both multiples of the highest divided difference.
        double correction = polynomial.integral(order, times[0])[0] / estimates[order - lowest][0];
        return accuracy.worst(state.length, (from, to) -> {
            double[] allowed = new double[(to - from - 1) / accuracy.groupSize() + 1];
            Arrays.setAll(
                    allowed, group -> SHARE * accuracy.allowed(start, start, from + group * accuracy.groupSize()));
            double[] worst = new double[estimates.length];
            for (int k = 0; k < estimates.length; k++) {
                double[] estimate = lowest + k == order ? move : error;
                Vectors.combine(estimates[k], slopes, estimate, from, to);
                for (int group = 0; group < allowed.length; group++) {
                    worst[k] = Math.max(
                            worst[k], accuracy.length(estimate, from + group * accuracy.groupSize()) / allowed[group]);
                }
            }
            Vectors.scale(correction, move, from, to - from);
            Vectors.addScaled(1, move, state, from, to);
            return worst;
        });
    }

    /** Every slope, and the state at the start of every few steps. The others are integrals from there. */
    private final class Slopes implements Steps {
        private static final int STEPS_PER_STATE = 8;

        private final List<double[]> keptSlopes = new ArrayList<>();
        private final List<double[]> states = new ArrayList<>();
        private final List<Integer> orders = new ArrayList<>();

        @Override
        public void addLatest() {
            if (orders.isEmpty()) {
                keptSlopes.add(slopes[1].clone());
            }
            if (orders.size() % STEPS_PER_STATE == 0) {
                states.add(start.clone());
            }
            keptSlopes.add(slopes[0].clone());
            orders.add(order);
        }

        @Override
        public int forgetBefore(int step) {
            int droppedStates = Math.max(0, step - step % STEPS_PER_STATE - HIGHEST_ORDER) / STEPS_PER_STATE;
            int dropped = droppedStates * STEPS_PER_STATE;
            states.subList(0, droppedStates).clear();
            keptSlopes.subList(0, dropped).clear();
            orders.subList(0, dropped).clear();
            return dropped;
        }

        @Override
        public double numbers() {
            return (double) (keptSlopes.size() + states.size()) * state.length;
        }

        @Override
        public Sum value(double[] times, int step, double time) {
            int first = step - step % STEPS_PER_STATE;
            int count = Math.min(step + 2, step - first + HIGHEST_ORDER + 1);
            double[] weights = new double[count + 1];
            for (int each = first; each <= step; each++) {
                double[] part = polynomialOver(times, each).integral(Math.min(time, times[each + 1]));
                Vectors.addScaled(1, part, 0, weights, step - each, part.length);
            }
            double[][] terms = Arrays.copyOf(newestFirst(keptSlopes, step, count), count + 1);
            weights[count] = 1;
            terms[count] = states.get(step / STEPS_PER_STATE);
            return new Sum(weights, terms);
        }

        @Override
        public Sum slope(double[] times, int step, double time) {
            double[] weights = polynomialOver(times, step).value(time);
            return new Sum(weights, newestFirst(keptSlopes, step, weights.length));
        }

        @Override
        public void transfer(Archive archive) {
            archive.list(keptSlopes);
            archive.list(states);
            archive.counts(orders);
        }

        private Newton polynomialOver(double[] times, int step) {
            double[] nodes = new double[orders.get(step) + 1];
            Arrays.setAll(nodes, k -> times[step + 1 - k]);
            return new Newton(nodes, times[step], times[step + 1] - times[step]);
        }

        private static double[][] newestFirst(List<double[]> values, int step, int count) {
            double[][] terms = new double[count][];
            Arrays.setAll(terms, k -> values.get(step + 1 - k));
            return terms;
        }
    }
}
