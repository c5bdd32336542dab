package meanfield.particles;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import meanfield.core.Memory;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.propagator.TimeGrid;

/**
 * A wide network of drawn particles in place of the limit. They are {@value #PARTS} independent sets of Sobol points, and
 * each set is also trained by itself, which gives an {@link Estimate} its bias and its standard error.
 */
final class StandIn extends Limit {
    static final int PARTS = 8;

    private static final int FEWEST_PARTICLES = 1024;

    /** In widths of the network: the first stand-in, the widest at the default accuracy, and the least that memory may force. */
    private static final int FIRST = 8;

    private static final int WIDEST = 64;
    private static final int NARROWEST = 4;

    /** The copies of the particles in the whole and the parts together: with a summary, a window, and a path of 200 steps. */
    private static final int STATES_WITH_SUMMARY = 2 * ParticleField.STATES_STEPPING;

    private static final int STATES_WITH_WINDOW = STATES_WITH_SUMMARY + 2 * 45;
    private static final int STATES_WITH_PATH = STATES_WITH_SUMMARY + 2 * 225;

    /** The particles asked for, or 0 until {@link #plan} chooses them. */
    private final int particles;

    private final int mostParticles;
    private final double accuracy;

    private StandIn(int particles, int mostParticles, double accuracy) {
        this.particles = particles;
        this.mostParticles = mostParticles;
        this.accuracy = accuracy;
    }

    static StandIn ofWidth(int particles) {
        return new StandIn(particles, particles, Double.POSITIVE_INFINITY);
    }

    static StandIn ofAccuracy(double accuracy) {
        return new StandIn(0, 0, accuracy);
    }

    @Override
    double leastBytes(Model model, int networkWidth) {
        double least = particles > 0 ? particles : (double) NARROWEST * networkWidth;
        double states = STATES_WITH_SUMMARY * least + PARTS * ParticleField.STATES_STEPPING * (double) networkWidth;
        return states * model.dimension() * Double.BYTES;
    }

    @Override
    Limit plan(Model model, int networkWidth, boolean withPath, double bytes) {
        int states = model.data() instanceof Samples && model.hasHessians()
                ? STATES_WITH_SUMMARY
                : withPath ? STATES_WITH_PATH : STATES_WITH_WINDOW;
        // A power of two, so that machines of similar memory give the same numbers.
        double fitting = Long.highestOneBit((long) (bytes / states / model.dimension() / Double.BYTES));
        double tighter = Math.max(1, DEFAULT_ACCURACY / accuracy);
        double allowed = Math.max(FEWEST_PARTICLES, (double) WIDEST * networkWidth) * tighter * tighter;
        int most = (int) Math.min(1 << 30, Math.max((double) NARROWEST * networkWidth, Math.min(allowed, fitting)));
        int first = powerOfTwo(Math.max(FEWEST_PARTICLES, (double) FIRST * networkWidth), most);
        return new StandIn(particles > 0 ? particles : first, most, accuracy);
    }

    @Override
    int drawnParticles() {
        return particles;
    }

    @Override
    double accuracy() {
        return accuracy;
    }

    /** A standard error falls like 1/√N at worst, and like 1/N at best. A run too wide costs more than one too narrow. */
    @Override
    Optional<Limit> widened(double relativeError, double mostGrowth) {
        double excess = relativeError / accuracy;
        int most = (int) Math.min(mostParticles, Long.highestOneBit((long) (particles * mostGrowth)));
        return excess > 1 && particles < most
                ? Optional.of(new StandIn(powerOfTwo(particles * excess, most), most, accuracy))
                : Optional.empty();
    }

    @Override
    Optional<Limit> widest() {
        return particles < mostParticles
                ? Optional.of(new StandIn(mostParticles, mostParticles, accuracy))
                : Optional.empty();
    }

    @Override
    MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress) {
        Model model = dynamics.model();
        int cycle = model.outputWeights().size();
        int each = (particles - 1) / PARTS / cycle + 1;
        int drawn = PARTS * cycle * each;
        int dimension = model.dimension();
        Dynamics own = dynamics.ofStandIn(drawn);
        var sobol = new ScrambledSobol(each, dimension);
        Random random = Draws.NEURONS.generator(~seed);
        double[] all = Memory.doubles((double) drawn * dimension, "the stand-in for the limit");
        List<MeanField> parts = new ArrayList<>();
        for (int part = 0; part < PARTS; part++) {
            // The output weights take turns along the neurons, and each needs an even set of its own.
            List<Matrix> sets =
                    Stream.generate(() -> sobol.gaussian(random)).limit(cycle).toList();
            Matrix gaussian = Matrix.from(
                    cycle * each, dimension, (i, k) -> sets.get(i % cycle).get(i / cycle, k));
            Matrix start = Dynamics.toMatrix(own.points(gaussian.data()));
            System.arraycopy(start.data(), 0, all, part * start.data().length, start.data().length);
            parts.add(new ParticleField(own, start, grid, List.of(), List.of()));
        }
        return new ParticleField(own, Matrix.wrap(drawn, dimension, all), grid, parts, List.of(note(model, drawn)));
    }

    private static String note(Model model, int particles) {
        return String.format(
                Locale.ROOT,
                "%sA network of %,d particles stands in for the limit. The errors are estimates against the true limit,"
                        + " with standard errors.",
                whyNotExact(model)
                        .map(why -> "There is no exact limit, because " + why + ". ")
                        .orElse(""),
                particles);
    }

    /** Rounds up to a power of two, where Sobol's points are most even, but not beyond the most. */
    private static int powerOfTwo(double count, int most) {
        return count >= most ? most : Math.min(most, 2 * Integer.highestOneBit((int) Math.ceil(count) - 1));
    }
}
