package meanfield.particles;

import meanfield.core.Progress;
import meanfield.propagator.TimeGrid;

/** The exact limit where there is one, and otherwise particles, with a note that says why. */
final class AutomaticLimit extends Limit {
    @Override
    double leastBytes(Model model, int networkWidth) {
        return choice(model).leastBytes(model, networkWidth);
    }

    @Override
    int coreSize(Model model) {
        return choice(model).coreSize(model);
    }

    @Override
    Limit plan(Model model, int networkWidth, boolean withPath, double bytes) {
        return choice(model).plan(model, networkWidth, withPath, bytes);
    }

    @Override
    MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress) {
        return choice(dynamics.model()).solve(dynamics, networkWidth, seed, grid, progress);
    }

    private static Limit choice(Model model) {
        return whyNotExact(model).isEmpty() ? exact() : particles();
    }
}
