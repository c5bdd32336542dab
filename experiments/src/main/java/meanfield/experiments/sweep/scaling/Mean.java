package meanfield.experiments.sweep.scaling;

import meanfield.experiments.sweep.grid.Combination;

/**
 * A quantity averaged over seeds.
 *
 * @param combination the values of the swept keys that are no seeds
 */
public record Mean(Combination combination, String quantity, int runs, Estimate estimate) {}
