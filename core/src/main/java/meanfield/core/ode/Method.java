package meanfield.core.ode;

/** How a {@link Stepper} takes a step. */
public enum Method {
    /** Dormand–Prince 8(5,3), for smooth fields. A step needs no earlier one, so it suits short pieces. */
    DORMAND_PRINCE,

    /**
     * Adams's predictor and corrector, of orders up to 13. It evaluates the field once or twice a step, and never
     * for a state inside one, so it suits a costly field that is followed for long.
     */
    ADAMS,

    /** Heun's method with Euler's as its estimate, for fields with jumps, where a high order buys nothing. */
    HEUN;

    Scheme start(Field field, double[] state, Accuracy accuracy) {
        return switch (this) {
            case DORMAND_PRINCE -> new RungeKutta(Tableau.DORMAND_PRINCE, field, state, accuracy);
            case ADAMS -> new Adams(field, state, accuracy);
            case HEUN -> new RungeKutta(Tableau.HEUN, field, state, accuracy);
        };
    }
}
