package meanfield.examples;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.propagator.Propagators;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/**
 * Proposition 7 of the draft for several decays a: its four items, on the ends and middles of 80 turns from t = 1, and
 * the growth (4.1) over them.
 */
public final class AlternatingClaims {
    private static final int TURNS = 80;
    private static final double ROUNDING = 1e-6;

    private AlternatingClaims() {}

    /**
     * The largest value of each quantity that an item limits, as a part of its limit.
     *
     * @param commutator the largest ‖H_t H_s − H_s H_t‖
     */
    record Items(double d, double h, double commutator, double j, double jh, double djh) {
        boolean hold() {
            return commutator <= ROUNDING && DoubleStream.of(d, h, j, jh, djh).allMatch(part -> part <= 1 + ROUNDING);
        }

        Items max(Items other) {
            return new Items(
                    Math.max(d, other.d),
                    Math.max(h, other.h),
                    Math.max(commutator, other.commutator),
                    Math.max(j, other.j),
                    Math.max(jh, other.jh),
                    Math.max(djh, other.djh));
        }
    }

    record Measured(double end, Items items, double logNorm, double claimed) {}

    public static void main(String[] arguments) {
        System.out.println("            largest, as a part of the limit");
        System.out.println("   a         t   ‖D‖   ‖H‖   ‖J‖  ‖JH‖ ‖DJH‖  items  log ‖Ψ‖  at least  (4.1)");
        for (double decay : new double[] {0, 0.25, 0.5, 0.75}) {
            Measured found = measure(decay);
            Items items = found.items;
            System.out.printf(
                    "%4.2f %9.3g %5.2f %5.2f %5.2f %5.2f %5.2f  %-5s %8.2f %9.2f  %s%n",
                    decay,
                    found.end,
                    items.d,
                    items.h,
                    items.j,
                    items.jh,
                    items.djh,
                    items.hold() ? "hold" : "FAIL",
                    found.logNorm,
                    found.claimed,
                    found.logNorm >= found.claimed ? "holds" : "FAILS");
        }
    }

    static Measured measure(double decay) {
        LinearSystem system = DraftExamples.alternating(decay);
        Propagators propagators = Propagators.of(system, 1e-10);
        double end = DoubleStream.iterate(1, system::nextBreak)
                .skip(TURNS)
                .findFirst()
                .orElseThrow();
        double[] times = Piece.between(system, 1, end).stream()
                .flatMapToDouble(
                        turn -> DoubleStream.of(turn.inside(turn.start()), turn.middle(), turn.inside(turn.end())))
                .toArray();
        Matrix[] steps = IntStream.range(0, times.length)
                .mapToObj(k ->
                        propagators.j(times[k], times[Math.max(0, k - 1)]).toMatrix())
                .toArray(Matrix[]::new);
        Items items = new Items(0, 0, 0, 0, 0, 0);
        for (int earlier = 0; earlier < times.length; earlier++) {
            Matrix j = Matrix.identity(2);
            for (int later = earlier; later < times.length; later++) {
                j = later == earlier ? j : steps[later].times(j);
                items = items.max(itemsAt(system, decay, times[later], times[earlier], j));
            }
        }
        double claimed = Math.log(0.5) + 0.05 * Math.pow(end, 1 - decay);
        return new Measured(end, items, propagators.psi(end, 1).logNorm(), claimed);
    }

    private static Items itemsAt(LinearSystem system, double decay, double t, double s, Matrix j) {
        Matrix d = system.d(t).toMatrix();
        Matrix later = system.h(t).toMatrix();
        Matrix earlier = system.h(s).toMatrix();
        return new Items(
                d.norm(),
                later.norm(),
                later.times(earlier).minus(earlier.times(later)).rowSumNorm(),
                j.norm() / Math.E,
                j.times(earlier).norm() / (Math.E / Math.sqrt(2) * Math.pow(s, -decay)),
                d.times(j).times(earlier).norm() / (Math.E / 2 * Math.pow(t * s, -decay)));
    }
}
