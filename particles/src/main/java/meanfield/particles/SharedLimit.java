package meanfield.particles;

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
 * the same number of them and the same seed.
 */
public final class SharedLimit {
    private final Lock solving = new ReentrantLock();
    private @Nullable MeanField solved;
    private @Nullable NumericalException failure;

    /** Returns the limit to give to a simulation in place of this one. */
    public Limit of(Limit limit) {
        return new View(limit);
    }

    private MeanField solveOnce(Supplier<MeanField> solver) {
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
        MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress) {
            return solveOnce(() -> limit.solve(dynamics, networkWidth, seed, grid, progress));
        }
    }
}
