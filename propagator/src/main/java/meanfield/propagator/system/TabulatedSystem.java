package meanfield.propagator.system;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import meanfield.core.Checks;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * A system typed in as matrices at rising times. The last entry holds for good, or until the period ends.
 *
 * <pre>{@code
 * LinearSystem system = TabulatedSystem.builder()
 *         .at(0, Matrix.diagonal(1, -1), h)
 *         .at(1, Matrix.diagonal(-1, 1), h)
 *         .period(2)
 *         .build();
 * }</pre>
 */
public final class TabulatedSystem implements LinearSystem {
    private final double[] times;
    private final List<Matrix> ds;
    private final List<Matrix> hs;
    private final Interpolation interpolation;
    private final OptionalDouble period;
    private final int blockSize;
    private final Map<SemidefiniteForm, TabulatedSystem> forms = new EnumMap<>(SemidefiniteForm.class);
    private @Nullable List<Matrix> factors;

    private TabulatedSystem(Builder builder) {
        times = builder.times.stream().mapToDouble(time -> time + 0.0).toArray();
        ds = List.copyOf(builder.ds);
        hs = List.copyOf(builder.hs);
        interpolation = builder.interpolation;
        period = builder.period;
        blockSize = Coefficients.blockSize(ds);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns the system with these matrices from time 0 on. */
    public static TabulatedSystem constant(Matrix d, Matrix h) {
        return builder().at(0, d, h).build();
    }

    @Override
    public int size() {
        return ds.get(0).rows();
    }

    @Override
    public int blockSize() {
        return blockSize;
    }

    @Override
    public BlockDiagonal d(double time) {
        return BlockDiagonal.of(interpolate(ds, time), blockSize);
    }

    @Override
    public Interaction h(double time) {
        return Interaction.of(
                interpolate(hs, time),
                () -> factors().isEmpty()
                        ? Optional.empty()
                        : Optional.of(factors().get(entryAt(withinPeriod(time)))));
    }

    @Override
    public boolean isStored() {
        return true;
    }

    @Override
    public double nextBreak(double time) {
        if (period.isEmpty()) {
            int next = entryAt(time) + 1;
            return next < times.length ? times[next] : Double.POSITIVE_INFINITY;
        }
        double length = period.getAsDouble();
        Phase phase = Phase.of(time, length);
        // The sum below is rounded, so the entry after this phase may not yet lie after this time.
        for (long next = entryAt(phase.within()) + 1L; ; next++) {
            long turns = phase.turns() + next / times.length;
            double candidate = Math.fma((double) turns, length, times[(int) (next % times.length)]);
            if (candidate > time) {
                return candidate;
            }
        }
    }

    @Override
    public boolean isPiecewiseConstant() {
        return interpolation == Interpolation.CONSTANT || times.length == 1;
    }

    @Override
    public SolverHints hints() {
        return SolverHints.of(this).withConstantOn(this::isConstantOn);
    }

    private boolean isConstantOn(Piece piece) {
        int entry = entryAt(withinPeriod(piece.middle()));
        return interpolation == Interpolation.CONSTANT
                || entry == times.length - 1
                || (ds.get(entry).equals(ds.get(entry + 1)) && hs.get(entry).equals(hs.get(entry + 1)));
    }

    @Override
    public OptionalDouble period() {
        return period;
    }

    @Override
    public void requireDefinedOn(double start, double end) {
        if (period.isPresent()) {
            Phase.of(Math.max(Math.abs(start), Math.abs(end)), period.getAsDouble());
        } else if (start < times[0]) {
            throw new IllegalArgumentException(
                    "the system's first entry is at time " + times[0] + ", so it cannot start at " + start);
        }
    }

    /** Mends each entry. A straight line between two semidefinite matrices is semidefinite too. */
    synchronized TabulatedSystem in(SemidefiniteForm form) {
        return forms.computeIfAbsent(form, unused -> {
            Builder mended = builder().interpolation(interpolation);
            mended.period = period;
            for (int k = 0; k < times.length; k++) {
                Optional<Matrix> addition = form.addition(hs.get(k));
                mended.times.add(times[k]);
                mended.ds.add(addition.map(ds.get(k)::plus).orElse(ds.get(k)));
                mended.hs.add(addition.map(hs.get(k)::plus).orElse(hs.get(k)));
            }
            return mended.hs.equals(hs) ? this : mended.build();
        });
    }

    /** Returns a factor of each entry's H, or none. Between two entries the rank would be the sum of theirs. */
    private synchronized List<Matrix> factors() {
        if (factors == null) {
            factors = isPiecewiseConstant() ? LowRankFactors.of(hs) : List.of();
        }
        return factors;
    }

    private Matrix interpolate(List<Matrix> matrices, double time) {
        requireDefinedOn(time, time);
        double local = withinPeriod(time);
        int entry = entryAt(local);
        if (interpolation == Interpolation.CONSTANT || entry == times.length - 1) {
            return matrices.get(entry);
        }
        double length = times[entry + 1] - times[entry];
        // From the nearer end, so that an entry keeps its digits there, and one that does not change keeps them all.
        int nearer = local - times[entry] <= length / 2 ? entry : entry + 1;
        return matrices.get(nearer)
                .plusTimes(
                        (local - times[nearer]) / length,
                        matrices.get(entry + 1).minus(matrices.get(entry)));
    }

    private double withinPeriod(double time) {
        return period.isPresent() ? Phase.of(time, period.getAsDouble()).within() : time;
    }

    private int entryAt(double time) {
        int found = Arrays.binarySearch(times, time + 0.0);
        return found >= 0 ? found : -found - 2;
    }

    /** Collects the entries, and checks each as it comes. */
    public static final class Builder {
        private final List<Double> times = new ArrayList<>();
        private final List<Matrix> ds = new ArrayList<>();
        private final List<Matrix> hs = new ArrayList<>();
        private Interpolation interpolation = Interpolation.CONSTANT;
        private OptionalDouble period = OptionalDouble.empty();

        private Builder() {}

        /** Adds an entry after those before. H must be symmetric and positive semidefinite, up to rounding to single precision or to eight decimals. */
        public Builder at(double time, Matrix d, Matrix h) {
            Checks.requireFinite("time", time);
            if (!times.isEmpty() && time <= times.get(times.size() - 1)) {
                throw new IllegalArgumentException(
                        "the times of the entries must rise, but " + time + " follows " + times.get(times.size() - 1));
            }
            int size = (ds.isEmpty() ? d : ds.get(0)).rows();
            Coefficients.checkedSquare("D", d, size, time);
            hs.add(Coefficients.checkedInteraction(h, size, time));
            ds.add(d);
            times.add(time);
            return this;
        }

        public Builder interpolation(Interpolation interpolation) {
            this.interpolation = interpolation;
            return this;
        }

        /** Takes time modulo this period. The first entry must then be at 0, and none may be after the period. */
        public Builder period(double period) {
            Checks.requirePositive("period", period);
            this.period = OptionalDouble.of(period);
            return this;
        }

        public TabulatedSystem build() {
            Checks.require(!times.isEmpty(), "a system needs at least one entry");
            period.ifPresent(length -> Checks.require(
                    times.get(0) == 0 && times.get(times.size() - 1) <= length,
                    "with period " + length + " the entries must start at time 0 and end within the period, but they"
                            + " go from " + times.get(0) + " to " + times.get(times.size() - 1)));
            return new TabulatedSystem(this);
        }
    }
}
