package meanfield.core.ode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import meanfield.core.checkpoint.Archive;
import meanfield.core.function.Chebyshev;
import meanfield.core.kernel.Vectors;

/** Steps by a {@link Tableau}. */
final class RungeKutta implements Scheme {
    private final Tableau tableau;
    private final Field field;
    private final Accuracy accuracy;

    /** The state at the start of the latest step, followed by the slope at each of its stages. */
    private final double[][] terms;

    private final double[] stage;
    private final double[] error;
    private double[] state;
    private double from;
    private double to;
    private int slopesKnown;

    RungeKutta(Tableau tableau, Field field, double[] state, Accuracy accuracy) {
        this.tableau = tableau;
        this.field = field;
        this.accuracy = accuracy;
        this.state = state.clone();
        terms = new double[tableau.fractions.length + 2][];
        Arrays.setAll(terms, k -> new double[k <= tableau.lastStage + 1 ? state.length : 0]);
        stage = new double[state.length];
        error = new double[state.length];
    }

    @Override
    public double[] state() {
        return state;
    }

    @Override
    public boolean restart() {
        slopesKnown = 0;
        return true;
    }

    @Override
    public double[] begin(double time) {
        double[] spare = terms[0];
        terms[0] = state;
        state = spare;
        from = time;
        if (slopesKnown == 0) {
            field.slope(time, terms[0], terms[1]);
        } else {
            spare = terms[1];
            terms[1] = terms[tableau.lastStage + 1];
            terms[tableau.lastStage + 1] = spare;
        }
        return terms[1];
    }

    @Override
    public double[] start() {
        return terms[0];
    }

    @Override
    public int firstOrder() {
        return tableau.errorOrder;
    }

    @Override
    public Outcome attempt(double end, boolean retried) {
        to = end;
        for (int k = 1; k < tableau.lastStage; k++) {
            takeStage(k);
        }
        combine(1, tableau.weights[tableau.lastStage - 1], state);
        double ratio = errorRatio();

        if (!(ratio <= 1)) {
            return new Outcome(false, Double.isNaN(ratio) ? 0.2 : Math.max(0.2, growth(ratio)));
        }
        field.slope(to, state, terms[tableau.lastStage + 1]);
        slopesKnown = tableau.lastStage + 1;
        // Heun's method is for fields with jumps, where a gain of speed means nothing.
        double caution = tableau == Tableau.HEUN
                ? 1
                : accuracy.caution(terms[0], terms[1], terms[slopesKnown], Math.abs(to - from));
        double factor = Math.max(growth(caution * ratio), Math.min(1, growth(ratio)));
        return new Outcome(true, Math.min(factor, retried ? 1 : 6));
    }

    @Override
    public void stateAt(double time, double[] out) {
        while (slopesKnown <= tableau.fractions.length) {
            terms[slopesKnown + 1] =
                    terms[slopesKnown + 1].length == 0 ? new double[out.length] : terms[slopesKnown + 1];
            takeStage(slopesKnown);
        }
        double[] atPoints = tableau.points.valueWeights((time - from) / (to - from));
        combine(1, Vectors.combination(atPoints, tableau.weightsAtPoints), out);
    }

    @Override
    public double mostSteps() {
        // The same number of evaluations for both.
        return tableau == Tableau.HEUN ? 1.8e7 : 3e6;
    }

    @Override
    public Steps keep(UnaryOperator<double[]> kept) {
        return new Sampled(kept);
    }

    @Override
    public void transfer(Archive archive) {
        archive.fill(state);
        Arrays.setAll(terms, k -> archive.array(terms[k]));
        from = archive.number(from);
        to = archive.number(to);
        slopesKnown = archive.count(slopesKnown);
    }

    private double growth(double ratio) {
        return 0.9 * StrictMath.pow(ratio, -1.0 / tableau.errorOrder);
    }

    /** Returns the error of the step as a multiple of what is allowed. */
    private double errorRatio() {
        combine(0, tableau.errorWeights, error);
        combine(0, tableau.coarseErrorWeights, stage);
        return accuracy.worst(state.length, (first, end) -> {
            double worst = 0;
            for (int at = first; at < end; at += accuracy.groupSize()) {
                double allowed = accuracy.allowed(terms[0], state, at);
                double fine = accuracy.length(error, at) / allowed;
                double coarse = accuracy.length(stage, at) / allowed;
                double ratio = fine == 0 ? 0 : fine * fine / Math.sqrt(fine * fine + 0.01 * coarse * coarse);
                worst = Math.max(worst, Double.isFinite(allowed + coarse) ? ratio : Double.NaN);
            }
            return new double[] {worst};
        })[0];
    }

    private void takeStage(int number) {
        combine(1, tableau.weights[number - 1], stage);
        double fraction = tableau.fractions[number - 1];
        field.slope(fraction == 1 ? to : from + fraction * (to - from), stage, terms[number + 1]);
        slopesKnown = number + 1;
    }

    private void combine(double startWeight, double[] slopeWeights, double[] out) {
        double[] weights = new double[slopeWeights.length + 1];
        Arrays.setAll(weights, k -> k == 0 ? startWeight : (to - from) * slopeWeights[k - 1]);
        Vectors.combine(weights, terms, out);
    }

    /** The values at the Chebyshev points of each step. Neighbouring steps share one. */
    private final class Sampled implements Steps {
        private final Chebyshev points = tableau.points;
        private final UnaryOperator<double[]> kept;
        private final List<double[]> samples = new ArrayList<>();

        Sampled(UnaryOperator<double[]> kept) {
            this.kept = kept;
            samples.add(kept.apply(state.clone()));
        }

        @Override
        public void addLatest() {
            for (int k = 1; k < points.degree(); k++) {
                double[] sample = new double[state.length];
                stateAt(points.point(k, from, to), sample);
                samples.add(kept.apply(sample));
            }
            samples.add(kept.apply(state.clone()));
        }

        @Override
        public int forgetBefore(int step) {
            samples.subList(0, step * points.degree()).clear();
            return step;
        }

        @Override
        public double numbers() {
            return (double) samples.size() * samples.get(0).length;
        }

        @Override
        public Sum value(double[] times, int step, double time) {
            return over(step, points.valueWeights((time - times[step]) / (times[step + 1] - times[step])));
        }

        @Override
        public Sum slope(double[] times, int step, double time) {
            double length = times[step + 1] - times[step];
            double[] weights = points.slopeWeights((time - times[step]) / length);
            Vectors.scale(1 / length, weights);
            return over(step, weights);
        }

        @Override
        public void transfer(Archive archive) {
            archive.list(samples);
        }

        private Sum over(int step, double[] weights) {
            int first = step * points.degree();
            return new Sum(
                    weights, samples.subList(first, first + weights.length).toArray(double[][]::new));
        }
    }
}
