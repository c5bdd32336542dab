package meanfield.core.ode;

import meanfield.core.checkpoint.State;

/** The polynomials over the steps of one solution, as sums of kept arrays. The times bound the steps. */
interface Steps extends State {
    /** Keeps the step that the scheme has just taken. */
    void addLatest();

    /** Drops first steps that neither this step nor a later one needs, and returns how many. The rest move up. */
    int forgetBefore(int step);

    /** Returns how many later steps can change the polynomial over a step. */
    default int lookAhead() {
        return 0;
    }

    /** Returns how many numbers are kept. */
    double numbers();

    Sum value(double[] times, int step, double time);

    Sum slope(double[] times, int step, double time);
}
