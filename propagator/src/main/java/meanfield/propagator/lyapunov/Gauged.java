package meanfield.propagator.lyapunov;

/** A gauge with its unsmoothed cost, which is an upper bound on log ‖Ψ‖. */
public record Gauged(Gauge gauge, double logBound) {}
