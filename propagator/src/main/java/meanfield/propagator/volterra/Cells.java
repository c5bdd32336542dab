package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/** Cuts an interval into cells over which D and H are nearly straight and J grows by at most a factor of about e. */
final class Cells {
    /** The integrands are not negative, so a lower bound may leave out all that comes after so many cells. */
    private static final int MOST_CELLS = 512;

    private static final int LEAST_CELLS = 16;

    /** A function that rises from 0 as a power is never straight there, and that part adds next to nothing. */
    private static final int MOST_HALVINGS_FOR_BENDS = 12;

    /** Where within a cell D and H are compared with their chords. No period keeps in step with both. */
    private static final double[] PLACES = {1 / Math.E, 1 / Math.sqrt(2)};

    private static final int POWER_STEPS = 3;

    /** The square of a shorter length loses digits. */
    static final double SHORTEST = 1e-140;

    private Cells() {}

    /** A part of a piece, from one time to another in either direction. */
    record Cell(Piece piece, double from, double to) {
        double middle() {
            return from + (to - from) / 2;
        }

        double length() {
            return Math.abs(to - from);
        }

        Cell reversed() {
            return new Cell(piece, to, from);
        }
    }

    static List<Cell> of(
            LinearSystem system, double start, double end, DoubleConsumer progress, Checkpoint checkpoint) {
        double longest = (end - start) / Math.max(LEAST_CELLS, system.hints().leastParts());
        double[] generic = generic(system.size());
        List<Cell> cells = new ArrayList<>();
        for (double from = start; from < end && cells.size() < MOST_CELLS; ) {
            Piece piece = new Piece(from, Math.min(end, system.nextBreak(from)));
            while (from < piece.end() && cells.size() < MOST_CELLS) {
                // Irrational parts of the longest step, so that no period keeps in step with the cells.
                double length = (1 - 0.3 * (cells.size() * Math.sqrt(2) % 1))
                        * Math.min(longest, 1 / norm(system.d(piece.inside(from))));
                Cell tried = new Cell(piece, from, Math.min(piece.end(), Math.max(from + length, Math.nextUp(from))));
                double to = checkpoint.rememberNumber("cell", inside -> halved(system, tried, generic).to);
                cells.add(new Cell(piece, from, to));
                from = to;
                progress.accept((to - start) / (end - start));
            }
        }
        return cells;
    }

    /** Returns a vector of no special direction. */
    static double[] generic(int size) {
        double[] vector = new double[size];
        Arrays.setAll(vector, i -> StrictMath.sin((i + 1.0) * (i + 1)));
        return vector;
    }

    /** Returns about the top right singular vector of each block, of length 1 unless the block is 0. */
    static double[] topDirections(BlockDiagonal d) {
        double[] vector = generic(d.rows());
        for (int step = 0; step < POWER_STEPS; step++) {
            vector = transposeTimes(d, unitBlocks(d.apply(vector), d.blockSize()));
        }
        return unitBlocks(vector, d.blockSize());
    }

    static double[] transposeTimes(BlockDiagonal d, double[] vector) {
        double[] image = new double[vector.length];
        d.addProducts(vector, image, 1, 0, vector.length, true);
        return image;
    }

    /** Scales each block of the vector that is not 0 to length 1, in place. */
    static double[] unitBlocks(double[] vector, int blockSize) {
        for (int at = 0; at < vector.length; at += blockSize) {
            double length = Vectors.norm(vector, at, blockSize);
            Vectors.scale(length > SHORTEST ? 1 / length : 0, vector, at, blockSize);
        }
        return vector;
    }

    static double longestBlock(double[] vector, int blockSize) {
        double longest = 0;
        for (int at = 0; at < vector.length; at += blockSize) {
            longest = Math.max(longest, Vectors.norm(vector, at, blockSize));
        }
        return longest;
    }

    /** Estimates ‖D‖ from below. */
    static double norm(BlockDiagonal d) {
        return longestBlock(d.apply(topDirections(d)), d.blockSize());
    }

    private static Cell halved(LinearSystem system, Cell longest, double[] generic) {
        Cell cell = longest;
        for (int k = 0;
                cell.middle() > cell.from && cell.middle() < cell.to && !follows(system, cell, generic, k);
                k++) {
            cell = new Cell(cell.piece, cell.from, cell.middle());
        }
        return cell;
    }

    private static boolean follows(LinearSystem system, Cell cell, double[] generic, int halvings) {
        if (system.hints().isConstantOn(cell.piece)) {
            return true;
        }
        return norm(system.d(cell.piece.inside(cell.to))) * cell.length() <= 1.5
                && (halvings >= MOST_HALVINGS_FOR_BENDS
                        || (isStraight(cell, time -> system.d(time).apply(generic), system.blockSize())
                                && isStraight(cell, time -> system.h(time).apply(generic), system.size())));
    }

    private static boolean isStraight(Cell cell, DoubleFunction<double[]> function, int blockSize) {
        double[] first = function.apply(cell.piece.inside(cell.from));
        double[] last = function.apply(cell.piece.inside(cell.to));
        double allowed = 0.1 * Math.max(longestBlock(first, blockSize), longestBlock(last, blockSize));
        return Arrays.stream(PLACES).allMatch(part -> {
            double[][] values = {first, last, function.apply(cell.piece.inside(cell.from + part * cell.length()))};
            return longestBlock(Vectors.combination(new double[] {1 - part, part, -1}, values), blockSize) <= allowed;
        });
    }
}
