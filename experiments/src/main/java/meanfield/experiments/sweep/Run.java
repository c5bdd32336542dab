package meanfield.experiments.sweep;

import java.util.Map;
import meanfield.experiments.sweep.grid.Combination;

/**
 * An experiment of a sweep that has been checked.
 *
 * @param identity the digest that it shares with exactly the experiments that give its result
 * @param limit the same for its limit alone
 */
record Run(Combination combination, Map<String, Object> document, String identity, String limit) {}
