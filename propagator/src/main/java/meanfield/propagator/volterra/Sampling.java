package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Memory;
import meanfield.core.NumericalException;
import meanfield.core.TooLargeException;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.propagator.matrixfree.BlockFlow;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.Piece;
import org.jspecify.annotations.Nullable;

/** Samples a system so densely that J, D and each eigenvalue of H change little from one node to the next. */
final class Sampling {
    /** The relative error of J over one step. */
    static final double STEP_ERROR = 1e-11;

    /** Probes step through a cell by this part of it. It is irrational, so that no period keeps in step with them. */
    private static final double PROBE_STEP = (3 - Math.sqrt(5)) / 2;

    /** Each cell has a probe, and the whole interval at least so many. */
    private static final int LEAST_PROBES = 512;

    private static final int LEAST_CELLS = 16;
    private static final int MOST_HALVINGS = 30;
    private static final int GENTLE_HALVINGS = 8;
    private static final int MOST_NODES = 40_000;
    private static final double MOST_GLIMPSE_WORK = 1e8;
    private static final double MOST_NUMBERS = 1.5e8;

    private final LinearSystem system;
    private final double start;
    private final double end;
    private final double span;
    private final double coarseness;
    private final double workPerSample;

    /** The number of columns of the factor of H, or of H. */
    private final int width;

    private final List<Node> nodes = new ArrayList<>();
    private @Nullable List<Sample> glimpses;
    private @Nullable RuntimeException refusal;
    private DoubleConsumer progress = part -> {};
    private double samples;
    private @Nullable Matrix latestH;
    private @Nullable Eigenbasis latestEigenbasis;

    /**
     * One time of the mesh.
     *
     * @param step J from the node before, or null where the time comes twice
     * @param unresolved whether H changes abruptly just before this node, though the system names no jump there
     */
    record Node(
            double time,
            Sample sample,
            boolean middle,
            @Nullable BlockDiagonal step,
            boolean unresolved) {}

    /** A part of a piece, with the samples at its start, middle and end. */
    private record Cell(Piece piece, double start, double length, List<Sample> samples) {
        List<Matrix> values(Function<Sample, Matrix> function) {
            return samples.stream().map(function).toList();
        }
    }

    /** A coarseness of 1 is good for about a percent, and half of it for a quarter of that. */
    Sampling(LinearSystem system, double start, double end, double coarseness) {
        this.system = system;
        this.start = start;
        this.end = end;
        this.coarseness = coarseness;
        span = end - start;
        workPerSample = Eigenbasis.work(system, start) + 100.0 * system.size() * system.blockSize();
        width = system.hFactor(start).map(Matrix::columns).orElse(system.size());
    }

    /** Refuses at once if about so many nodes, with a table over all their pairs, would be too many. */
    void requireRoomFor(double count) {
        requireRoom(count, count);
        double work = count * count / 2 * Work.ofPair(system.size(), width, width)
                + count * Work.ofSweeps(system.size(), system.blockSize(), width);
        NotApplicableException.requireWithin(work, Work.limit(system), "operations for the condition");
    }

    /** Returns samples at a few times within the interval, if they cost little. */
    Optional<List<Sample>> glimpses() {
        if (glimpses == null && workPerSample <= MOST_GLIMPSE_WORK) {
            glimpses = IntStream.rangeClosed(1, 3)
                    .mapToDouble(k -> start + span * k * PROBE_STEP / 2)
                    .mapToObj(time -> new Piece(time, Math.min(end, system.nextBreak(time))))
                    .map(piece -> new Sample(system, piece, piece.middle(), Eigenbasis.of(system, piece.middle())))
                    .toList();
        }
        return Optional.ofNullable(glimpses);
    }

    /** Returns the nodes, or refuses to make too many. Either is remembered. */
    List<Node> nodes(DoubleConsumer progress) {
        if (refusal != null) {
            throw refusal;
        }
        if (nodes.isEmpty()) {
            this.progress = progress;
            try {
                addPieces();
            } catch (NotApplicableException | TooLargeException | NumericalException failure) {
                nodes.clear();
                refusal = failure;
                throw failure;
            }
        }
        return nodes;
    }

    private void addPieces() {
        requireRoom(3 * Math.floor(span / system.period().orElse(Double.POSITIVE_INFINITY)), 0);
        List<Piece> pieces = Piece.between(system, start, end);
        requireRoom(3.0 * pieces.size(), system.isPiecewiseConstant() ? 1 : 3 * pieces.size() + 30);
        double[] cells = pieces.stream().mapToDouble(this::cells).toArray();
        double count = 2 * Arrays.stream(cells).sum() + cells.length;
        requireRoom(count, system.isPiecewiseConstant() ? 1 : count);
        IntStream.range(0, cells.length).forEach(k -> add(pieces.get(k), (int) cells[k]));
    }

    static Mesh mesh(List<Node> nodes) {
        return new Mesh(
                nodes.stream().mapToDouble(Node::time).toArray(),
                IntStream.range(0, nodes.size())
                        .filter(k -> !nodes.get(k).middle)
                        .toArray());
    }

    private double cells(Piece piece) {
        double rate = Math.max(2 * Sample.norm(system.d(piece.middle())), LEAST_CELLS / span);
        return Math.max(1, Math.ceil(rate * piece.length() / coarseness - 1e-6));
    }

    private void requireRoom(double nodeCount, double sampleCount) {
        NotApplicableException.requireWithin(nodeCount, MOST_NODES, "quadrature nodes to follow D and H");
        // A node holds a step of J and a factor carried by J. A sample holds D, the basis of H and its slope.
        double numbers = system.size()
                * ((nodeCount + sampleCount) * system.blockSize() + (nodeCount + 2 * sampleCount) * width);
        NotApplicableException.requireWithin(numbers, MOST_NUMBERS, "numbers to hold J and H");
        Memory.require(2 * Double.BYTES * numbers, "the condition");
        NotApplicableException.requireWithin(
                sampleCount * workPerSample, Work.limit(system), "operations to decompose H");
    }

    private void add(Piece piece, int cells) {
        Sample first = sample(piece, system.isPiecewiseConstant() ? piece.middle() : piece.start());
        nodes.add(new Node(piece.start(), first, false, null, false));
        if (system.isPiecewiseConstant()) {
            double length = piece.length() / (2 * cells);
            BlockDiagonal step = system.blockSize() == 1
                    ? BlockDiagonal.diagonal(Arrays.stream(first.d.data())
                            .map(rate -> StrictMath.exp(rate * length))
                            .toArray())
                    : j(piece.start(), piece.start() + length);
            for (int k = 1; k <= 2 * cells; k++) {
                nodes.add(new Node(at(piece, k, 2 * cells), first, k % 2 == 1, step, false));
            }
            return;
        }
        for (int k = 1; k <= cells; k++) {
            double end = at(piece, k, cells);
            addCell(piece, end, sample(piece, end), 0);
            progress.accept((end - start) / span);
        }
    }

    /** Adds the cell from the latest node to this end, or its two halves. */
    private void addCell(Piece piece, double end, Sample last, int halvings) {
        Node first = nodes.get(nodes.size() - 1);
        double length = end - first.time;
        double half = first.time + length / 2;
        Sample middle = sample(piece, half);
        Cell cell = new Cell(piece, first.time, length, List.of(first.sample, middle, last));
        boolean followsH = followsH(cell);
        if (!(followsH && followsD(cell)) && halvings < MOST_HALVINGS && length > 256 * Math.ulp(end)) {
            addCell(piece, half, middle, halvings + 1);
            addCell(piece, end, last, halvings + 1);
            return;
        }
        // An eigenvalue that drifts gently below rounding, as when neurons merge, is a jump of what is kept of H.
        int rank = followsH && halvings <= GENTLE_HALVINGS
                ? Math.min(middle.h.rank(), Math.min(first.sample.h.rank(), last.h.rank()))
                : Integer.MAX_VALUE;
        if (first.sample.h.rank() > rank) {
            nodes.add(new Node(first.time, first.sample.truncated(rank), false, null, false));
        }
        nodes.add(new Node(half, middle.truncated(rank), true, j(first.time, half), false));
        nodes.add(new Node(end, last.truncated(rank), false, j(half, end), !followsH));
        if (last.h.rank() > rank && end < piece.end()) {
            nodes.add(new Node(end, last, false, null, false));
        }
    }

    private boolean followsD(Cell cell) {
        double largest = cell.samples.stream().mapToDouble(at -> at.dNorm).max().orElseThrow();
        double allowed = 0.02 * coarseness * coarseness * Math.max(largest, 0.01 / span);
        List<Matrix> known = cell.values(at -> Strip.stacked(at.d));
        return largest * cell.length <= 0.6 * coarseness
                && Stream.concat(Stream.of(bend(known)), surprises(cell, known, time -> Strip.stacked(system.d(time))))
                        .allMatch(miss -> new Strip(miss, system.blockSize()).blockNorm() <= allowed);
    }

    private boolean followsH(Cell cell) {
        Sample middle = cell.samples.get(1);
        double floor = 2 * Eigenbasis.ROUNDING * middle.h.value(0);
        int rank = cell.samples.stream().mapToInt(at -> at.h.rank()).max().orElseThrow();
        for (int k = 0; k < rank; k++) {
            int index = k;
            DoubleSummaryStatistics values =
                    cell.samples.stream().mapToDouble(at -> at.h.value(index)).summaryStatistics();
            if (values.getMax() > (1 + 0.5 * coarseness) * Math.max(values.getMin(), floor)) {
                return false;
            }
        }
        double allowed = 0.02 * coarseness * coarseness * middle.h.value(0);
        // A vector of no special direction also sees a part of H that vanishes at the nodes.
        Matrix generic = Matrix.from(system.size(), 1, (i, j) -> StrictMath.sin((i + 1.0) * (i + 1)));
        return Stream.concat(
                        Stream.of(bend(cell.values(at -> at.hTimes(middle.h.basis())))),
                        surprises(cell, cell.values(at -> at.hTimes(generic)), time -> middle.hTimes(time, generic)))
                .allMatch(miss -> new Strip(miss, 1).norm() <= allowed);
    }

    /** Returns how far the middle of three values is from the line through the others. */
    private static Matrix bend(List<Matrix> known) {
        return known.get(1).plusTimes(-0.5, known.get(0)).plusTimes(-0.5, known.get(2));
    }

    /** Returns how far a function is, at each probe of a cell, from the parabola through its three known values. */
    private Stream<Matrix> surprises(Cell cell, List<Matrix> known, DoubleFunction<Matrix> function) {
        Matrix bend = bend(known);
        return IntStream.rangeClosed(1, (int) Math.ceil(LEAST_PROBES * cell.length / span))
                .mapToDouble(k -> k * PROBE_STEP % 1)
                .mapToObj(part -> function.apply(cell.piece.inside(cell.start + part * cell.length))
                        .plusTimes(part - 1, known.get(0))
                        .plusTimes(-part, known.get(2))
                        .plusTimes(-4 * part * (1 - part), bend));
    }

    /** An end is sampled a few roundings inside the piece, where an eigenvalue that ends at 0 is not yet quite 0. */
    private Sample sample(Piece piece, double time) {
        double inside = piece.inside(time);
        Eigenbasis h = interaction(inside);
        if (inside != time) {
            double offset = 1e-15 + 4 * Math.abs(inside - time) / piece.length();
            h = h.above(Math.min(offset, 1e-6) * interaction(piece.middle()).value(0));
        }
        return new Sample(system, piece, inside, h);
    }

    private Eigenbasis interaction(double time) {
        Optional<Matrix> factor = system.hFactor(time);
        Matrix given = factor.orElseGet(() -> Eigenbasis.dense(system, time));
        if (latestEigenbasis == null || !given.equals(latestH)) {
            requireRoom(nodes.size(), ++samples);
            latestH = given;
            latestEigenbasis = factor.isPresent() ? Eigenbasis.ofFactor(given) : Eigenbasis.of(given);
        }
        return latestEigenbasis;
    }

    private BlockDiagonal j(double from, double to) {
        BlockFlow.Snapshot snapshot =
                new BlockFlow(system, from, STEP_ERROR).sample(to).get(0);
        Matrix blocks = Strip.stacked(snapshot.blocks()).times(StrictMath.exp(snapshot.logScale()));
        return BlockDiagonal.wrap(snapshot.blocks().count(), system.blockSize(), blocks.data());
    }

    private static double at(Piece piece, int index, int count) {
        return index == count ? piece.end() : piece.start() + piece.length() * index / count;
    }
}
