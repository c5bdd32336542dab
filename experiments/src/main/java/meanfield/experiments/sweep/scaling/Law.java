package meanfield.experiments.sweep.scaling;

import java.util.Locale;

/** Which of y = c x^p and y = c e^(rx) describes the means, over the values that were swept. */
public enum Law {
    POWER,
    EXPONENTIAL,
    /** Both do, as for two means, a narrow range or large errors. */
    EITHER,
    NEITHER;

    /** Returns its name in {@code fits.csv} and the summary. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
