package meanfield.experiments.sweep.scaling;

import java.util.List;
import java.util.Optional;
import meanfield.experiments.sweep.grid.Combination;

/**
 * The means of a quantity over the positive values of one key.
 *
 * @param fixed the values of the other keys that are no seeds
 * @param means at least one, by rising value of the key
 * @param scaling their law, if two or more have a known logarithm
 */
public record Curve(String key, String quantity, Combination fixed, List<Mean> means, Optional<Scaling> scaling) {
    /** Returns the value of the key at one of the means. */
    public double x(Mean mean) {
        return mean.at(key).doubleValue();
    }
}
