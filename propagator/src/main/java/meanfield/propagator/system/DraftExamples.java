package meanfield.propagator.system;

import meanfield.core.Checks;

/**
 * The examples of Glasgow and Bruna, Quantitative Propagation of Chaos in Mean-Field NNs (draft of May 2026). In the
 * first three, D is diagonal and 0 after the last turn, and H = strength · 11ᵀ/d.
 */
public final class DraftExamples {
    private DraftExamples() {}

    /** Section 2.3: coordinate i grows at rate 1 on [i, i + 1), with strength 1. */
    public static LinearSystem relay(int dimension) {
        return relay(dimension, 1);
    }

    /** The same with H of another strength. */
    public static LinearSystem relay(int dimension, double strength) {
        Checks.requireAtLeast("dimension", dimension, 1);
        return new Relay(dimension, strength, 1, dimension, false);
    }

    /** Section 3.3: the coordinates grow in turns of length (log d) / repeats, and go round that many times. */
    public static LinearSystem longRelay(int dimension, double strength, int repeats) {
        Checks.requireAtLeast("dimension", dimension, 2);
        Checks.requireAtLeast("repeats", repeats, 1);
        return new Relay(dimension, strength, StrictMath.log(dimension) / repeats, (long) dimension * repeats, false);
    }

    /** Section 3.3: in turn i, of length log d, coordinate i grows and coordinate i − 1 shrinks. */
    public static LinearSystem riseAndFall(int dimension, double strength) {
        Checks.requireAtLeast("dimension", dimension, 2);
        return new Relay(dimension, strength, StrictMath.log(dimension), dimension, true);
    }

    /**
     * Proposition 7, in which ‖J‖ stays below e and ‖Ψ‖ grows like exp(c t^(1−decay)). The draft's factor 1/√2 is 0.49
     * here, because with it ‖H‖ would be √2, against the proposition's own claims.
     */
    public static LinearSystem alternating(double decay) {
        Checks.require(decay >= 0 && decay < 1, "decay must be at least 0 and below 1, not " + decay);
        return new Alternating(decay);
    }
}
