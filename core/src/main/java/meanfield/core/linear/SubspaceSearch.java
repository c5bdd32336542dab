package meanfield.core.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;

/**
 * The top of a spectrum by block Krylov iteration in Davidson's form: a subspace grows by the corrected residuals of
 * its best vectors until each residual is below the tolerance, relative to the top value. The error of a value is then
 * at most the tolerance, and usually near its square.
 *
 * <p>All members of a family share the subspace, so where they differ little, most are right without a step of their
 * own and cost only the check of their residual.
 *
 * <p>Two things keep it from settling on a lower value. Every starting vector has a random part, which cannot die out
 * without exposing what lies above. And two runners-up are refined until their residuals put them below the values
 * found, in each member of a small family and in eight spread over a large one.
 */
public final class SubspaceSearch {
    private static final int BATCH = 4;
    private static final int RUNNERS_UP = 2;
    private static final int GUARDED_MEMBERS = 8;
    private static final int MOST_ROUNDS_PER_MEMBER = 5000;
    private static final double USUAL_ROUNDS = 8;
    private static final double RANDOM_PART = 0.25;

    private final OperatorFamily family;
    private final boolean eigenvalues;
    private final int wanted;
    private final double tolerance;
    private final double floor;
    private final Subspace subspace;

    /** Members from coarse to fine: the last, then those that halve the gaps. */
    private final int[] order;

    /** By member and rank: the value up to which the last check of that vector's residual still vouches for it. */
    private final double[][] ceilings;

    private final boolean[] settled;
    private double topUpperEstimate;
    private int rounds;
    private boolean converged;

    private SubspaceSearch(OperatorFamily family, boolean eigenvalues, int wanted, double tolerance, double floor) {
        requireCount(wanted, family.size());
        this.family = family;
        this.eigenvalues = eigenvalues;
        this.wanted = wanted;
        this.tolerance = tolerance;
        this.floor = floor;
        subspace = new Subspace(family, eigenvalues);
        order = coarseToFine(family.members());
        settled = new boolean[order.length];
        ceilings = new double[order.length][];
        for (int place = 0; place < order.length; place++) {
            ceilings[order[place]] = new double[wanted + (place < GUARDED_MEMBERS ? RUNNERS_UP : 0)];
            Arrays.fill(ceilings[order[place]], Double.NEGATIVE_INFINITY);
        }
    }

    /** Returns the operator's largest singular values and their vectors. */
    public static List<Singular> topSingular(LinearOperator operator, int count, double tolerance) {
        requireCount(count, Math.min(operator.rows(), operator.columns()));
        return topSingular(OperatorFamily.of(operator), count, List.of(), tolerance, settled -> {})
                .get(0);
    }

    /**
     * Returns the largest singular values of each member, starting from guesses at the right singular vectors. The
     * listener hears an estimate of the fraction that is done.
     */
    public static List<List<Singular>> topSingular(
            OperatorFamily family, int count, List<double[]> guesses, double tolerance, DoubleConsumer listener) {
        return topSingular(family, count, guesses, tolerance, listener, Checkpoint.NONE);
    }

    public static List<List<Singular>> topSingular(
            OperatorFamily family,
            int count,
            List<double[]> guesses,
            double tolerance,
            DoubleConsumer listener,
            Checkpoint checkpoint) {
        SubspaceSearch search = new SubspaceSearch(family, false, count, tolerance, 0);
        search.run(guesses, listener, checkpoint);
        return IntStream.range(0, family.members())
                .mapToObj(member -> IntStream.range(0, count)
                        .mapToObj(rank -> search.singular(member, rank))
                        .toList())
                .toList();
    }

    /**
     * Returns the top eigenvalue of a family's one member, which must be symmetric, with the residual added because
     * the iteration approaches it from below. The residual is at most {@code tolerance · (floor + |value|)}, and
     * corrections should approximate (s − A)⁻¹.
     */
    public static double topEigenvalueFromAbove(
            OperatorFamily symmetric, List<double[]> guesses, double tolerance, double floor) {
        SubspaceSearch search = new SubspaceSearch(symmetric, true, 1, tolerance, floor);
        search.run(guesses, settled -> {}, Checkpoint.NONE);
        return Math.max(search.topUpperEstimate, search.subspace.spectrum(0).value(0));
    }

    /** Returns how many vectors a search over this many members holds, at most. */
    public static double vectorsHeld(int members, int wanted) {
        return (members + 1.5) * capacity(members, wanted);
    }

    /** Returns 0 to members − 1 in the order in which a search takes them up. */
    private static int[] coarseToFine(int members) {
        return IntStream.range(0, members)
                .boxed()
                .sorted(Comparator.comparingInt(member -> -Integer.numberOfTrailingZeros(members - 1 - member)))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    static void requireCount(int count, int size) {
        Checks.require(count >= 1 && count <= size, "count must be between 1 and " + size + ", not " + count);
    }

    private static int capacity(int members, int wanted) {
        return 48 + 2 * members + 4 * wanted * members;
    }

    private void run(List<double[]> guesses, DoubleConsumer listener, Checkpoint checkpoint) {
        checkpoint.repeatWhile("search", subspace.and(family).and(this::transfer), () -> !converged, round -> {
            family.enter(round);
            if (rounds++ == 0) {
                start(guesses);
            } else {
                improve();
            }
            // Members tend to settle together at the end, so the open ones count less with each round.
            double open = IntStream.of(order).filter(member -> !settled[member]).count() / (double) order.length;
            listener.accept(1 - open * Math.exp(-rounds / (USUAL_ROUNDS + order.length)));
            if (rounds > MOST_ROUNDS_PER_MEMBER * order.length) {
                throw new NumericalException(
                        "the search for the top of a spectrum did not converge; raise the tolerance");
            }
        });
    }

    private void improve() {
        List<Target> batch = nextBatch();
        if (batch.isEmpty()) {
            // The subspace has grown since the first members settled, and may have raised their values.
            Arrays.fill(settled, false);
            batch = nextBatch();
        }
        converged = batch.isEmpty();
        if (!converged) {
            List<double[]> corrections = check(batch);
            if (subspace.dimension() + corrections.size() > capacity(order.length, wanted)) {
                shrink();
            }
            subspace.extend(corrections);
        }
    }

    private void transfer(Archive archive) {
        rounds = archive.count(rounds);
        converged = archive.flag(converged);
        archive.fill(ceilings);
        for (int member = 0; member < settled.length; member++) {
            settled[member] = archive.flag(settled[member]);
        }
    }

    private void start(List<double[]> guesses) {
        Random random = new Random(1);

        List<double[]> vectors = new ArrayList<>();
        for (double[] guess : guesses) {
            vectors.add(Vectors.combination(
                    new double[] {1, RANDOM_PART}, new double[][] {guess, randomUnitVector(random)}));
        }
        subspace.extend(vectors);
        int missing = Math.min(wanted + RUNNERS_UP, family.size()) - subspace.dimension();
        subspace.extend(IntStream.range(0, missing)
                .mapToObj(k -> randomUnitVector(random))
                .toList());
    }

    private List<Target> nextBatch() {
        List<Target> batch = new ArrayList<>();
        for (int place = 0; place < order.length && batch.size() < BATCH; place++) {
            int member = order[place];
            int before = batch.size();
            int ranks = settled[member] ? 0 : Math.min(ceilings[member].length, subspace.dimension());
            for (int rank = 0; rank < ranks; rank++) {
                double value = subspace.spectrum(member).value(rank);
                if (value > ceilings[member][rank]) {
                    batch.add(new Target(member, rank, value));
                }
            }
            settled[member] = batch.size() == before;
        }
        return batch;
    }

    /** Computes the targets' residuals, and returns corrections for those that are too large. */
    private List<double[]> check(List<Target> batch) {
        double[][] residuals = batch.stream()
                .map(target -> subspace.image(target.member, target.rank))
                .toArray(double[][]::new);
        if (!eigenvalues) {
            residuals = family.applyTransposes(
                    batch.stream().mapToInt(Target::member).toArray(), residuals);
        }
        List<double[]> corrections = new ArrayList<>();
        for (int k = 0; k < residuals.length; k++) {
            Target target = batch.get(k);
            subspace.projectOut(residuals[k]);
            if (!settles(target, Vectors.norm(residuals[k]))) {
                corrections.add(family.correction(target.member, residuals[k]));
            }
        }
        return corrections;
    }

    private boolean settles(Target target, double residual) {
        Spectrum spectrum = subspace.spectrum(target.member);
        double rounding = 1e-13 * Math.max(Math.abs(spectrum.value(0)), Math.abs(spectrum.value(spectrum.size() - 1)));
        double allowed = tolerance * (floor + Math.abs(spectrum.value(0))) + rounding;
        boolean outOfReach = target.rank >= wanted && target.value + 2 * residual <= spectrum.value(wanted - 1);
        if (residual > allowed && !outOfReach) {
            return false;
        }
        ceilings[target.member][target.rank] = target.value + Math.max(allowed, 2 * residual);
        if (target.rank == 0) {
            topUpperEstimate = target.value + residual;
        }
        return true;
    }

    /** Keeps what every member needs, and fills up to half the capacity with the next best of the unsettled ones. */
    private void shrink() {
        List<double[]> kept = new ArrayList<>();
        for (int rank = 0; rank < subspace.dimension(); rank++) {
            for (int member : order) {
                boolean room = !settled[member] && kept.size() < capacity(order.length, wanted) / 2;
                if (rank < ceilings[member].length || room) {
                    kept.add(subspace.spectrum(member).vector(rank));
                }
            }
        }
        subspace.shrink(kept);
    }

    private Singular singular(int member, int rank) {
        double[] left = subspace.image(member, rank);
        double value = Vectors.normalise(left);
        return new Singular(StrictMath.log(value), left, subspace.vector(member, rank));
    }

    private double[] randomUnitVector(Random random) {
        double[] vector = new double[family.size()];
        Arrays.setAll(vector, i -> random.nextDouble() - 0.5);
        Vectors.normalise(vector);
        return vector;
    }

    private record Target(int member, int rank, double value) {}
}
