package meanfield.propagator.matrixfree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/** Applies Ψ and its transpose to a few vectors at once, which share the work of evaluating the system. */
public final class VectorFlow {
    private final LinearSystem system;
    private final Accuracy accuracy;
    private final int size;
    private Checkpoint checkpoint = Checkpoint.NONE;

    public VectorFlow(LinearSystem system, double tolerance) {
        this.system = system;
        size = system.size();
        accuracy = Accuracy.relative(tolerance, size);
    }

    /** Sets the checkpoint of the solves that follow. */
    public void enter(Checkpoint checkpoint) {
        this.checkpoint = checkpoint;
    }

    /** Solves x′ = (D − H) x + forcing from 0 at the first time. */
    public void respond(
            DoubleFunction<double[]> forcing, double scale, double[] times, Stepper.Observer observer, State seen) {
        Checks.requirePositive("scale", scale);
        Function<Piece, Field> forced = piece -> new PsiField(system, piece, false).plus(time -> {
            double[] force = forcing.apply(piece.inside(time));
            Checks.requireSize("the forcing", force.length, size);
            return force;
        });
        new March(
                        method(times[0], times),
                        system,
                        forced,
                        times[0],
                        new double[size],
                        new Accuracy(accuracy.tolerance(), size, scale))
                .sample(times, observer, seen, checkpoint);
    }

    /** Returns Ψ_{t,start} v for each time t and vector v, indexed by time and then by vector. */
    Image[][] forward(double start, double[] times, List<Image> vectors) {
        return solve(start, times, vectors, false);
    }

    /** Returns Ψ_{t,start}ᵀ v for each vector v and its own time t. Each joins one backward solve as it passes. */
    Image[] backward(double start, double[] times, List<Image> vectors) {
        int[] order = IntStream.range(0, times.length)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -times[k]))
                .mapToInt(Integer::intValue)
                .toArray();
        List<Image> joined = new ArrayList<>();
        for (int place = 0; place < order.length; place++) {
            joined.add(vectors.get(order[place]));
            double from = times[order[place]];
            double to = place + 1 < order.length ? times[order[place + 1]] : start;
            if (to < from) {
                joined = new ArrayList<>(List.of(solve(from, new double[] {to}, joined, true)[0]));
            }
        }
        Image[] images = new Image[order.length];
        for (int place = 0; place < order.length; place++) {
            images[order[place]] = joined.get(place);
        }
        return images;
    }

    private Image[][] solve(double from, double[] times, List<Image> vectors, boolean adjoint) {
        return system.isPiecewiseConstant()
                ? pieceByPiece(from, times, vectors, adjoint)
                : bySteps(from, times, vectors, adjoint, checkpoint);
    }

    /** Takes each constant piece at once where its exponential has a small invariant subspace, however long it is. */
    private Image[][] pieceByPiece(double start, double[] times, List<Image> vectors, boolean adjoint) {
        Image[][] images = new Image[times.length][vectors.size()];
        Parallel.forEach(vectors.size(), Double.MAX_VALUE, k -> {
            Image image = vectors.get(k);
            for (int index = 0; index < times.length; index++) {
                for (Piece piece : March.pieces(system, index == 0 ? start : times[index - 1], times[index])) {
                    double from = adjoint ? piece.end() : piece.start();
                    double[] to = {adjoint ? piece.start() : piece.end()};
                    List<Image> before = List.of(image);
                    image = InvariantSubspace.exponential(new PsiField(system, piece, adjoint), to[0] - from, image)
                            .orElseGet(() -> bySteps(from, to, before, adjoint, Checkpoint.NONE)[0][0]);
                }
                images[index][k] = Image.of(image.direction(), image.logLength());
            }
        });
        return images;
    }

    private Image[][] bySteps(
            double from, double[] times, List<Image> vectors, boolean adjoint, Checkpoint checkpoint) {
        double[] state = Vectors.join(vectors.stream().map(Image::direction).toArray(double[][]::new));
        March march = new March(
                adjoint ? Method.DORMAND_PRINCE : method(from, times),
                system,
                piece -> new PsiField(system, piece, adjoint),
                from,
                state,
                accuracy);
        Image[][] images = new Image[times.length][vectors.size()];
        for (Image[] row : images) {
            Arrays.fill(row, Image.UNKNOWN);
        }
        Stepper.Observer keep = (index, sample) -> {
            double[][] parts = Vectors.split(sample, vectors.size());
            Arrays.setAll(images[index], k -> Image.of(parts[k], vectors.get(k).logLength() + march.logScale(k)));
        };
        march.sample(times, keep, archive -> Image.transfer(archive, images), checkpoint);
        return images;
    }

    /** Adams's method needs fewer products with H, but is slow to start. An adjoint solve starts again at each time. */
    private Method method(double from, double[] times) {
        boolean whole = March.pieces(system, from, times[times.length - 1]).size() == 1;
        return whole && !system.isStored() ? Method.ADAMS : Method.DORMAND_PRINCE;
    }
}
