package meanfield.propagator.matrixfree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Memory;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.OperatorFamily;
import meanfield.core.linear.Singular;
import meanfield.core.linear.SubspaceSearch;
import meanfield.core.ode.Stepper;
import meanfield.propagator.system.LinearSystem;

/** Ψ from one start to several times, each divided by a scale that the first solve fixes, with J to steer a search. */
final class PsiFamily implements OperatorFamily {
    /** How many of the blocks where J is largest each time offers as starting points. */
    private static final int GUESSES_PER_TIME = 3;

    private final VectorFlow flow;
    private final VectorFlow transposedFlow;
    private final int size;
    private final double start;
    private final double[] times;
    private final double tolerance;
    private final double[] logScales;
    private final List<double[]> guesses = new ArrayList<>();
    private final List<UnaryOperator<double[]>> corrections = new ArrayList<>();
    private final double[] logJ;

    /** The flow of J must come from the same start, and is moved to the last time. */
    PsiFamily(
            LinearSystem system,
            double start,
            double[] times,
            BlockFlow j,
            int wanted,
            double tolerance,
            Checkpoint checkpoint) {
        Memory.require(
                bytes(system.size(), system.drift().coreSize(), times.length, wanted),
                "the norm of Ψ for " + system.size() + " unknowns");
        this.start = start;
        this.times = times;
        this.tolerance = tolerance;
        flow = new VectorFlow(system, Accuracies.ofSolves(tolerance));
        transposedFlow = new VectorFlow(system, Accuracies.ofResiduals(tolerance));
        size = system.size();
        logScales = new double[times.length];
        Arrays.fill(logScales, Double.NaN);
        logJ = new double[times.length];
        List<BlockFlow.Snapshot> snapshots = new ArrayList<>(j.sample(times, checkpoint));
        Set<Integer> guessedBlocks = new HashSet<>();
        int count = Math.min(GUESSES_PER_TIME + wanted - 1, size / system.blockSize());
        for (int member = times.length - 1; member >= 0; member--) {
            BlockFlow.Snapshot snapshot = snapshots.remove(member);
            BlockDiagonal gram = snapshot.blocks().gram();
            List<double[]> top = gram.topEigenvectors(count, 1);
            logJ[member] = snapshot.logScale()
                    + StrictMath.log(Vectors.norm(snapshot.blocks().apply(top.get(0))));
            corrections.add(0, gram.emphasisOnTop());
            for (double[] guess : top) {
                int firstEntry = IntStream.range(0, size)
                        .filter(i -> guess[i] != 0)
                        .findFirst()
                        .orElseThrow();
                if (guessedBlocks.add(firstEntry / system.blockSize())) {
                    guesses.add(guess);
                }
            }
        }
        guesses.subList(Math.min(guesses.size(), 8 + wanted), guesses.size()).clear();
    }

    /** Returns the most memory that a search over so many times takes. */
    static double bytes(double size, int coreSize, int members, int wanted) {
        double vectors = SubspaceSearch.vectorsHeld(members, wanted) + (members + 3.0) * coreSize;
        return (vectors + 4 * Stepper.STATES_HELD) * size * Double.BYTES;
    }

    double[] logJ() {
        return logJ;
    }

    /** Returns the top singular values of Ψ to each time. */
    List<List<Singular>> search(int wanted, DoubleConsumer progress, Checkpoint checkpoint) {
        List<List<Singular>> found =
                SubspaceSearch.topSingular(this, wanted, guesses, Accuracies.ofNorms(tolerance), progress, checkpoint);
        return IntStream.range(0, times.length)
                .mapToObj(k -> found.get(k).stream()
                        .map(top -> top.scaledByExp(logScales[k]))
                        .toList())
                .toList();
    }

    @Override
    public void enter(Checkpoint round) {
        flow.enter(round);
        transposedFlow.enter(round);
    }

    @Override
    public void transfer(Archive archive) {
        archive.fill(logScales);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int members() {
        return times.length;
    }

    @Override
    public double[][][] apply(double[][] vectors) {
        Image[][] images = flow.forward(start, times, Image.ofEach(vectors));
        double[][][] scaled = new double[times.length][vectors.length][];
        for (int member = 0; member < times.length; member++) {
            if (Double.isNaN(logScales[member])) {
                logScales[member] = Stream.of(images[member])
                        .mapToDouble(Image::logLength)
                        .max()
                        .orElseThrow();
            }
            for (int k = 0; k < vectors.length; k++) {
                scaled[member][k] = images[member][k].relativeTo(logScales[member]);
            }
        }
        return scaled;
    }

    @Override
    public double[][] applyTransposes(int[] members, double[][] vectors) {
        double[] ends =
                IntStream.of(members).mapToDouble(member -> times[member]).toArray();
        Image[] images = transposedFlow.backward(start, ends, Image.ofEach(vectors));
        return IntStream.range(0, members.length)
                .mapToObj(k -> images[k].relativeTo(logScales[members[k]]))
                .toArray(double[][]::new);
    }

    @Override
    public double[] correction(int member, double[] residual) {
        return corrections.get(member).apply(residual);
    }
}
