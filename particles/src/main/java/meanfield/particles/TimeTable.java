package meanfield.particles;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import meanfield.core.Memory;
import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.function.Chebyshev;
import meanfield.core.kernel.Vectors;

/**
 * A costly array-valued function of time, such as D_t, tabulated once as a Chebyshev interpolant on each of a few
 * intervals. Solvers ask for it at thousands of times. Past the memory allowed, values are computed when asked for.
 */
final class TimeTable {
    private static final Chebyshev RULE = new Chebyshev(14);
    private static final int FIRST_INTERVAL_STEPS = 3;

    private final Source source;

    /** By their starts. */
    private final TreeMap<Double, Interval> intervals = new TreeMap<>();

    private double reached;
    private double[][] atReached;
    private double length;

    /**
     * @param steps the times of the steps that an integrator took, which give the interval and a first length
     * @param tolerance the error allowed in the integral of an entry over one interval
     */
    TimeTable(
            Source source,
            int chunks,
            double[] steps,
            double tolerance,
            double bytes,
            DoubleConsumer listener,
            Checkpoint checkpoint) {
        this.source = source;
        double end = steps[steps.length - 1];
        reached = steps[0];
        length = steps[Math.min(FIRST_INTERVAL_STEPS, steps.length - 1)] - reached;
        atReached = source.compute(reached, 0, chunks);
        double intervalBytes = RULE.degree()
                * Stream.of(atReached).mapToDouble(chunk -> chunk.length).sum()
                * Double.BYTES;
        BooleanSupplier more = () -> reached < end && (intervals.size() + 1) * intervalBytes <= bytes;
        checkpoint.repeatWhile("table", this::transfer, more, round -> {
            // It fits in the whole memory, but perhaps not beside the other runs of a sweep.
            Memory.require((intervals.size() + 1) * intervalBytes, "a table over time");
            extend(end, tolerance);
            listener.accept(reached);
        });
    }

    /** Tries one more interval, and sets the length of the next try. */
    private void extend(double end, double tolerance) {
        double parts = Math.ceil((end - reached) / length - 0.1);
        double to = parts > 1 ? reached + (end - reached) / parts : end;
        Interval interval = new Interval(reached, to, sample(to));
        double ratio = interval.error() / tolerance;
        if (!(to > reached && Double.isFinite(ratio))) {
            throw NumericalException.at(reached, "the Hessians diverge");
        }
        double factor = 0.9 * StrictMath.pow(ratio, -1.0 / (RULE.degree() - 4));
        length = (to - reached) * Math.max(0.25, Math.min(ratio <= 1 ? 2 : 0.7, factor));
        if (ratio <= 1) {
            add(interval);
        }
    }

    private double[][][] sample(double to) {
        double[][][] samples = new double[atReached.length][RULE.degree() + 1][];
        for (int k = 0; k <= RULE.degree(); k++) {
            double[][] values = k == 0 ? atReached : source.compute(RULE.point(k, reached, to), 0, atReached.length);
            for (int chunk = 0; chunk < values.length; chunk++) {
                samples[chunk][k] = values[chunk];
            }
        }
        return samples;
    }

    private void add(Interval interval) {
        intervals.put(interval.from, interval);
        reached = interval.to;
        atReached =
                Stream.of(interval.samples).map(chunk -> chunk[RULE.degree()]).toArray(double[][]::new);
    }

    private void transfer(Archive archive) {
        length = archive.number(length);
        int count = archive.count(intervals.size());
        for (Interval interval : intervals.values()) {
            archive.number(interval.to);
            Stream.of(interval.samples).forEach(archive::rows);
        }
        while (intervals.size() < count) {
            double to = archive.number(0);
            double[][][] samples = new double[atReached.length][][];
            for (int chunk = 0; chunk < samples.length; chunk++) {
                samples[chunk] = archive.rows(new double[0][]);
                samples[chunk][0] = atReached[chunk];
            }
            add(new Interval(reached, to, samples));
        }
    }

    double[] at(double time, int chunk) {
        Map.Entry<Double, Interval> entry = intervals.floorEntry(time);
        if (entry == null || time > entry.getValue().to) {
            return source.compute(time, chunk, chunk + 1)[0];
        }
        Interval interval = entry.getValue();
        double fraction = (time - interval.from) / (interval.to - interval.from);
        return Vectors.combination(RULE.valueWeights(fraction), interval.samples[chunk]);
    }

    /** Returns one of so many equal parts of a chunk. */
    double[] part(double time, int chunk, int index, int parts) {
        Map.Entry<Double, Interval> entry = intervals.floorEntry(time);
        if (entry == null || time > entry.getValue().to) {
            return Vectors.split(at(time, chunk), parts)[index];
        }
        Interval interval = entry.getValue();
        double[] weights = RULE.valueWeights((time - interval.from) / (interval.to - interval.from));
        double[] part = new double[interval.samples[chunk][0].length / parts];
        for (int k = 0; k < weights.length; k++) {
            Vectors.addScaled(weights[k], interval.samples[chunk][k], index * part.length, part, 0, part.length);
        }
        return part;
    }

    /** The function, which comes in chunks. */
    interface Source {
        double[][] compute(double time, int fromChunk, int toChunk);
    }

    private static final class Interval {
        final double from;
        final double to;

        /** By chunk, and then by Chebyshev point. */
        final double[][][] samples;

        Interval(double from, double to, double[][][] samples) {
            this.from = from;
            this.to = to;
            this.samples = samples;
        }

        /** Returns the estimated error of an entry's integral, relative to 1 plus the size of such integrals. */
        double error() {
            return (largest(RULE.degree()) + largest(RULE.degree() - 1)) / (1 / (to - from) + largest(0));
        }

        private double largest(int coefficient) {
            return Stream.of(samples)
                    .mapToDouble(
                            chunk -> Vectors.largest(Vectors.combination(RULE.coefficientWeights(coefficient), chunk)))
                    .max()
                    .orElseThrow();
        }
    }
}
