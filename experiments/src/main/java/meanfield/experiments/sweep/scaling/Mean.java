package meanfield.experiments.sweep.scaling;

import java.util.Objects;
import meanfield.experiments.result.Reading;
import meanfield.experiments.sweep.grid.Combination;

/**
 * A quantity averaged over seeds.
 *
 * @param combination the values of the swept keys that are no seeds
 * @param atLeast whether it is only a lower bound, because that is all that one of its runs has
 * @param nearZero whether the errors that its runs state leave it open that it is 0, so that its logarithm is unknown
 */
public record Mean(
        Combination combination, String quantity, int runs, Estimate estimate, boolean atLeast, boolean nearZero) {
    /** Returns it as it is shown. */
    public Reading reading() {
        return new Reading(estimate.value(), estimate.standardError(), 0, atLeast);
    }

    /** Returns the value of a key that takes numbers, as it was written. */
    Number at(String key) {
        return (Number) Objects.requireNonNull(combination.values().get(key));
    }
}
