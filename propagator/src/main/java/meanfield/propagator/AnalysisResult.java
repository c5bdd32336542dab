package meanfield.propagator;

import java.util.Map;
import java.util.Optional;
import meanfield.propagator.bound.BoundResult;

/** What an {@link Analysis} found. The bounds are by key, in the order in which they were asked for. */
public record AnalysisResult(Optional<Norms> norms, Optional<PairNorms> pairs, Map<String, BoundResult> bounds) {}
