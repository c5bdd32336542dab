package meanfield.examples;

import meanfield.propagator.Propagators;
import meanfield.propagator.lyapunov.Gauge;
import meanfield.propagator.lyapunov.Relaxation;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.LinearSystem;

/**
 * The three systems of Section 3.3 of the draft, at strength α = 1/d and T = d log d: the gauges that it picks by hand,
 * and the orders that it claims for them, beside optimised gauges and the truth. The argument is the largest d; 128
 * takes about two minutes.
 */
public final class GaugeClaims {
    private static final int REPEATS = 4;

    private GaugeClaims() {}

    public static void main(String[] arguments) {
        int largest = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 16;
        System.out.println("Logarithms of norms and bounds. Grönwall gives T. Give 128 as the argument to go further.");
        System.out.println("                                      optimised              by hand: R' = D, and");
        System.out.println(
                "system           d      T  truth  diagonal  delocalised  diagonal  balanced  claimed order");
        for (int d = 8; d <= largest; d *= 2) {
            double strength = 1.0 / d;
            double log = Math.log(d);
            print("long-relay", DraftExamples.longRelay(d, strength, 1), (1 + strength * d * d / 4) * log);
            print(
                    REPEATS + " repeats",
                    DraftExamples.longRelay(d, strength, REPEATS),
                    (1 + strength * Math.pow(d, 1 + 1.0 / REPEATS)) * log);
            print("rise-and-fall", DraftExamples.riseAndFall(d, strength), (1 + strength * d) * log);
        }
    }

    /** The balanced gauge rises at rate 1 in a coordinate's turn and falls at 1/(d − 1) outside it, priced by (3.14). */
    private static void print(String name, LinearSystem system, double claimed) {
        int d = system.size();
        double end = d * Math.log(d);
        System.out.printf(
                "%-13s %4d %6.1f %6.2f %9.2f %12.2f %9.2f %9.2f %14.2f%n",
                name,
                d,
                end,
                Propagators.of(system).psi(end, 0).logNorm(),
                Relaxation.DIAGONAL.optimise(system, 0, end).logBound(),
                Relaxation.DELOCALISED.optimise(system, 0, end).logBound(),
                Relaxation.DIAGONAL.cost(system, Gauge.following(system, 0, end, 1), end),
                Relaxation.DELOCALISED.cost(system, Gauge.following(system, 0, end, d / (d - 1.0)), end),
                claimed);
    }
}
