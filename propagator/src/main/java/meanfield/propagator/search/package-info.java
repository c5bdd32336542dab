/**
 * Tests a conjectured bound on ‖Ψ‖ by looking for a small system that breaks it. Write the bound as a
 * {@link meanfield.propagator.search.Conjecture} and start from
 * {@link meanfield.propagator.search.CounterexampleSearch}:
 *
 * <pre>{@code
 * Conjecture hOnlyHelps = (system, end) -> OptionalDouble.of(Propagators.of(system).j(end, 0).logNorm());
 * String file = CounterexampleSearch.find(hOnlyHelps, 1, 2000).orElseThrow().toExperiment();
 * }</pre>
 */
@NullMarked
package meanfield.propagator.search;

import org.jspecify.annotations.NullMarked;
