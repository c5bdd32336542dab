package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SmallNorms;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.volterra.Factors.Term;

/**
 * Computes the {@link Influence} of a stretch: a(t, s) = Σ ‖L_tᵀ J_{t,s} R_s‖ over its terms, at all pairs of nodes.
 *
 * <p>Nodes go in groups. Within a group each L is carried back step by step. Between groups, the L of one are carried
 * side by side, and meet the R of the other, carried forward to its end, in one large product.
 */
final class InfluenceTable {
    /** A group has about so many columns, which is enough for a product to run at full speed. */
    private static final int COLUMNS_PER_GROUP = 48;

    private final Stretch stretch;
    private final int groupSize;
    private final Earlier[] earlier;
    private final double[][] rows;

    /**
     * What later groups need of a group.
     *
     * @param j J from its first node to that of the next group
     * @param rights by part: J R from each node to there, side by side
     */
    private record Earlier(BlockDiagonal j, List<SideBySide> rights) {}

    /** Matrices side by side, with the first column of each and the number of all. */
    private static final class SideBySide {
        final Matrix matrix;
        final int[] starts;

        SideBySide(List<Matrix> matrices) {
            starts = new int[matrices.size() + 1];
            Arrays.setAll(
                    starts,
                    k -> k == 0 ? 0 : starts[k - 1] + matrices.get(k - 1).columns());
            int height = matrices.get(0).rows();
            int width = starts[matrices.size()];
            double[] data = new double[height * width];
            for (int k = 0; k < matrices.size(); k++) {
                Matrix part = matrices.get(k);
                for (int i = 0; i < height; i++) {
                    System.arraycopy(part.data(), i * part.columns(), data, i * width + starts[k], part.columns());
                }
            }
            matrix = Matrix.wrap(height, width, data);
        }
    }

    private InfluenceTable(Stretch stretch) {
        this.stretch = stretch;
        int count = stretch.nodes.size();
        groupSize = Math.max(4, Math.min(16, COLUMNS_PER_GROUP / Math.max(1, stretch.rank())));
        earlier = new Earlier[(count - 1) / groupSize];
        Parallel.forEach(earlier.length, stretch.work(), group -> earlier[group] = earlier(group));
        rows = new double[count][];
        Arrays.setAll(rows, node -> new double[node + 1]);
    }

    static Influence of(Stretch stretch, Checkpoint checkpoint, DoubleConsumer progress) {
        InfluenceTable table = new InfluenceTable(stretch);
        int groups = table.earlier.length + 1;
        checkpoint.inRanges("influence", groups, 2 * Parallel.threads(), State.of(table.rows), (from, to) -> {
            Parallel.forEach(to - from, stretch.work() * (to - from) / groups, k -> table.fill(from + k));
            progress.accept((double) to * to / groups / groups);
        });
        return new Influence(stretch.mesh, table.rows);
    }

    private Earlier earlier(int group) {
        Strip transposed = Strip.identity(stretch.size, stretch.blockSize);
        List<List<Matrix>> rights = new ArrayList<>();
        for (int node = (group + 1) * groupSize - 1; node >= group * groupSize; node--) {
            stepBack(transposed, node + 1);
            BlockDiagonal j = transposed.asBlocks().transpose();
            IdentityHashMap<Matrix, Matrix> carried = new IdentityHashMap<>();
            List<Term> parts = stretch.factors(node).parts();
            rights.add(
                    0,
                    parts.stream()
                            .map(part -> Objects.requireNonNullElse(
                                    part.right(), Term.none(stretch.size).left()))
                            .map(right -> carried.computeIfAbsent(right, unused -> Strip.product(j, right)))
                            .toList());
        }
        // Terms with one right factor share its memory.
        IdentityHashMap<Matrix, SideBySide> joined = new IdentityHashMap<>();
        List<SideBySide> byPart = IntStream.range(0, rights.get(0).size())
                .mapToObj(part -> joined.computeIfAbsent(
                        rights.get(0).get(part),
                        unused -> new SideBySide(
                                rights.stream().map(at -> at.get(part)).toList())))
                .toList();
        return new Earlier(transposed.asBlocks().transpose(), byPart);
    }

    /** The leak comes last, since what counts as rounding in it depends on the other parts. */
    private void fill(int group) {
        int first = group * groupSize;
        List<List<Term>> parts = IntStream.range(first, Math.min(rows.length, first + groupSize))
                .mapToObj(node -> stretch.factors(node).parts())
                .toList();
        int count = parts.get(0).size();
        for (int part = 0; part < count; part++) {
            boolean leak = part == count - 1;
            boolean grouped = parts.get(0).get(part).right() != null;
            List<Matrix> lefts = new ArrayList<>();
            for (int later = first; later < first + parts.size(); later++) {
                Term own = parts.get(later - first).get(part);
                Strip carried = new Strip(own.left(), stretch.blockSize);
                for (int node = later; node >= (grouped ? first : 0) && carried.keptRows() > 0; node--) {
                    if (node < later) {
                        stepBack(carried, node + 1);
                    }
                    add(leak, later, node, (grouped ? parts.get(node - first).get(part) : own).norm(carried));
                }
                lefts.add(carried.toMatrix(stretch.size));
            }
            if (grouped) {
                fillEarlier(group, part, leak, new SideBySide(lefts));
            }
        }
    }

    private void fillEarlier(int laterGroup, int part, boolean leak, SideBySide lefts) {
        Strip carried = new Strip(lefts.matrix, stretch.blockSize);
        SmallNorms norms = new SmallNorms();
        int width = lefts.matrix.columns();
        for (int group = laterGroup - 1; group >= 0 && carried.keptRows() > 0; group--) {
            SideBySide rights = earlier[group].rights.get(part);
            double[] product = carried.transposeTimes(rights.matrix);
            for (int j = 0; j < groupSize; j++) {
                int height = rights.starts[j + 1] - rights.starts[j];
                for (int i = 0; i + 1 < lefts.starts.length; i++) {
                    int columns = lefts.starts[i + 1] - lefts.starts[i];
                    double[] pair = new double[height * columns];
                    for (int row = 0; row < height; row++) {
                        System.arraycopy(
                                product,
                                (rights.starts[j] + row) * width + lefts.starts[i],
                                pair,
                                row * columns,
                                columns);
                    }
                    add(leak, laterGroup * groupSize + i, group * groupSize + j, norms.of(pair, 0, height, columns));
                }
            }
            carried.times(earlier[group].j, true);
        }
    }

    /** Multiplies by the transpose of the step of J that ends at this node. */
    private void stepBack(Strip strip, int node) {
        BlockDiagonal step = stretch.nodes.get(node).step();
        if (step != null) {
            strip.times(step, true);
        }
    }

    private void add(boolean leak, int later, int node, double norm) {
        if (!leak) {
            rows[later][node] += norm;
        } else if (norm > 0 && later > 0 && norm > roundingOfLeak(later, node)) {
            throw FixedBasis.leakAt(stretch.mesh.time(later));
        }
    }

    private double roundingOfLeak(int later, int node) {
        Sample sample = stretch.nodes.get(later).sample();
        double weakest = sample.h.value(Math.max(0, sample.h.rank() - 1));
        return Eigenbasis.ROUNDING * Math.sqrt(weakest) * rows[later][node]
                + FixedBasis.ROUNDING
                        * sample.dNorm
                        * Math.sqrt(stretch.nodes.get(node).sample().h.value(0));
    }
}
