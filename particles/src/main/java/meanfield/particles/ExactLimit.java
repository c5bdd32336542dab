package meanfield.particles;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.particles.exact.LiftedPotential;
import meanfield.particles.exact.ReducedModel;
import meanfield.particles.exact.Refinement;
import meanfield.particles.exact.Solution;
import meanfield.particles.exact.Span;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.pair.Potential;
import meanfield.propagator.TimeGrid;

/** The limit as a measure on the overlaps with the teacher, by quadrature. */
final class ExactLimit extends Limit {
    private static final int HIGHEST_RANK = 3;

    /** Says why the model has no exact limit, if it has none. */
    static Optional<String> obstacle(Model model) {
        if (!(model.data() instanceof Teacher teacher)) {
            return Optional.of("the data is a table of samples and not a teacher");
        }
        if (model.space() != Space.SPHERE) {
            return Optional.of("the neurons are not on the sphere");
        }
        if (!model.hasUnitOutputWeights()) {
            return Optional.of("the output weights are not all 1");
        }
        return span(teacher).rank() > HIGHEST_RANK
                ? Optional.of("the teacher's neurons span more than " + HIGHEST_RANK + " dimensions")
                : Optional.empty();
    }

    /** Reduces a model that has no {@link #obstacle}. */
    static ReducedModel reduce(Model model, double tolerance) {
        Teacher teacher = (Teacher) model.data();
        Teacher active = teacher.withoutSilentNeurons();
        return new ReducedModel(
                model.activation(),
                teacher.activation().orElse(model.activation()),
                span(teacher),
                Space.EUCLIDEAN.points(active.neurons().data(), model.dimension()),
                active.weights(),
                Math.max(tolerance / 100, 1e-15));
    }

    /** Says by how much a solution misses the tolerance, if it does. */
    static List<String> shortfall(Solution solution, double tolerance) {
        return solution.error() <= tolerance
                ? List.of()
                : List.of(String.format(
                        Locale.ROOT,
                        "The exact limit stopped refining at %,d nodes, with an estimated error of up to %.0e in its"
                                + " loss and velocity, where the tolerance is %.0e.",
                        solution.nodes(),
                        solution.error(),
                        tolerance));
    }

    /** Returns an exact limit on a coarser rule, if it missed the tolerance, for the {@link Uncertainty} of a series. */
    static Optional<MeanField> coarser(MeanField limit) {
        return limit instanceof Solved solved
                ? solved.solution.coarser().map(other -> new Solved(solved.dynamics, other))
                : Optional.empty();
    }

    @Override
    double leastBytes(Model model, int networkWidth) {
        requireApplicable(model);
        return 0;
    }

    @Override
    int coreSize(Model model) {
        return AdaptedFrames.coreSize(span((Teacher) model.data()));
    }

    @Override
    MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress) {
        requireApplicable(dynamics.model());
        return new Solved(
                dynamics, Refinement.solve(reduce(dynamics.model(), grid.tolerance()), grid, false, progress));
    }

    private static void requireApplicable(Model model) {
        obstacle(model).ifPresent(reason -> {
            throw new IllegalArgumentException("there is no exact limit, because " + reason + "; use particles");
        });
    }

    static Span span(Teacher teacher) {
        return new Span(teacher.withoutSilentNeurons().neurons(), HIGHEST_RANK);
    }

    private record Solved(Dynamics dynamics, Solution solution) implements MeanField {
        @Override
        public Potential potential(double time) {
            return new LiftedPotential(span(), solution.potential(time));
        }

        @Override
        public Comparison compare(Points network, double time) {
            return solution.compare(
                    span().reduce(span().turn(network)), dynamics.landscape().loss(network), time);
        }

        @Override
        public Network.Path coupled(Dynamics dynamics, Matrix start, TimeGrid grid, Origin origin) {
            Points turned = span().turn(dynamics.points(start.data()));
            Points directions = span().directions(turned);
            return new Network.Flow(stepper(turned, grid), grid.times(), state -> {
                Points reduced = Space.SPHERE.points(state, span().reducedDimension());
                return span().turnBack(span().lift(reduced, directions));
            });
        }

        @Override
        public Track follow(Dynamics dynamics, Matrix start, TimeGrid grid, Checkpoint checkpoint) {
            Points turned = span().turn(dynamics.points(start.data()));
            Trajectory path = Trajectory.record(stepper(turned, grid), grid.end(), time -> {}, checkpoint);
            int dimension = span().reducedDimension();
            SphereFrames core = new SphereFrames(path, start.rows(), dimension);
            return new Track(
                    path, dimension, new AdaptedFrames(span(), core, span().directions(turned)), solution::potential);
        }

        @Override
        public double bytes() {
            return solution.bytes();
        }

        @Override
        public List<String> notes(int width) {
            return shortfall(solution, dynamics.tolerance());
        }

        /** A coupled neuron keeps its direction u, so only (a, s) is followed. */
        private Stepper stepper(Points turned, TimeGrid grid) {
            return solution.follow(Dynamics.toMatrix(span().reduce(turned)).data(), grid.start(), grid.tolerance());
        }

        private Span span() {
            return solution.model().span();
        }
    }
}
