package meanfield.particles;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import meanfield.core.Lanes;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.propagator.TimeGrid;
import org.jspecify.annotations.Nullable;

/**
 * Solves a limit for the first simulation that needs it, and keeps it for the others, on whichever threads they run.
 *
 * <p>The caller vouches that they all have the same limit: the same model and times and, where particles are drawn for it,
 * the same seed. Stand-ins of each width are kept apart.
 */
public final class SharedLimit {
    /** A longer path of particles is kept only for a propagator. Otherwise each run trains them again. */
    private static final double MOST_PATH_BYTES = 1 << 28;

    private final Map<Integer, Solution> byParticles = new ConcurrentHashMap<>();

    /** Returns the limit to give to a simulation in place of this one. */
    public Limit of(Limit limit) {
        return new View(limit);
    }

    private static final class Solution {
        private final Lock solving = new ReentrantLock();
        private @Nullable MeanField solved;
        private @Nullable NumericalException failure;

        MeanField solveOnce(Supplier<MeanField> solver) {
            Lanes.await(solving::lock);
            try {
                if (failure != null) {
                    throw failure;
                } else if (solved == null) {
                    solved = solver.get();
                }
                return solved;
            } catch (NumericalException diverged) {
                failure = diverged;
                throw diverged;
            } finally {
                solving.unlock();
            }
        }
    }

    final class View extends Limit {
        private final Limit limit;

        private View(Limit limit) {
            this.limit = limit;
        }

        @Override
        double leastBytes(Model model, int networkWidth) {
            return limit.leastBytes(model, networkWidth);
        }

        @Override
        int coreSize(Model model) {
            return limit.coreSize(model);
        }

        @Override
        Limit plan(Model model, int networkWidth, boolean withPath, double bytes) {
            return new View(limit.plan(model, networkWidth, withPath, bytes));
        }

        @Override
        Optional<Limit> widened(double relativeError, double mostGrowth) {
            return limit.widened(relativeError, mostGrowth).map(View::new);
        }

        @Override
        Optional<Limit> widest() {
            return limit.widest().map(View::new);
        }

        @Override
        int drawnParticles() {
            return limit.drawnParticles();
        }

        @Override
        double accuracy() {
            return limit.accuracy();
        }

        @Override
        MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress) {
            return byParticles
                    .computeIfAbsent(limit.drawnParticles(), particles -> new Solution())
                    .solveOnce(() -> {
                        MeanField solved = limit.solve(dynamics, networkWidth, seed, grid, progress);
                        solved.keepPath(MOST_PATH_BYTES, progress);
                        solved.parts().forEach(part -> part.keepPath(MOST_PATH_BYTES / StandIn.PARTS, progress));
                        return solved;
                    });
        }
    }
}
