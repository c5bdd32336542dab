package meanfield.particles;

import java.util.Arrays;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.exact.LiftedPotential;
import meanfield.particles.exact.Span;
import meanfield.particles.pair.Potential;

/**
 * Frames along the exact limit, where a neuron (a, s u) keeps its direction u. The first coordinates are those of the
 * reduced neuron (a, s) on its own sphere. The others turn u; they never move, and D is one number on all of them.
 * They are the images of all axes but the first under the reflection that exchanges that axis with ∓u.
 */
final class AdaptedFrames implements Frames {
    private final Span span;
    private final SphereFrames core;
    private final Points directions;

    /** Whether neurons are in the model's own coordinates, and not in turned ones. */
    private final boolean turnsBack;

    /** The number of coordinates on the reduced sphere. */
    private final int within;

    /** The number of coordinates that turn u. */
    private final int across;

    AdaptedFrames(Span span, SphereFrames core, Points directions) {
        this(span, core, directions, true);
    }

    private AdaptedFrames(Span span, SphereFrames core, Points directions, boolean turnsBack) {
        this.span = span;
        this.core = core;
        this.directions = directions;
        this.turnsBack = turnsBack;
        within = span.reducedDimension() - 1;
        across = Math.max(0, directions.dimension() - 1);
    }

    static int coreSize(Span span) {
        return span.reducedDimension() - (span.rest() < 2 ? 1 : 0);
    }

    @Override
    public int blockSize(int dimension) {
        return within + across;
    }

    @Override
    public int coreSize(int dimension) {
        return coreSize(span);
    }

    /** Directions orthogonal to every neuron's u are all alike, so one of them can stand for the rest. */
    @Override
    public Frames compressed() {
        if (directions.count() + 1 >= directions.dimension()) {
            return this;
        }
        Span used = new Span(Dynamics.toMatrix(directions), directions.count());
        return new AdaptedFrames(span, core, used.reduce(used.turn(directions)), false);
    }

    @Override
    public Points toNeurons(Points states) {
        return placed(span.lift(states, directions));
    }

    @Override
    public Points toTangents(Points states, double[] coordinates, int offset) {
        int count = states.count();
        int size = within + across;
        double[] own = Matrix.from(count, within, (i, k) -> coordinates[offset + i * size + k])
                .data();
        Points tangents = span.lift(core.toTangents(states, own, 0), directions);
        double[] turn = new double[across + 1];
        for (int i = 0; i < count && across > 0; i++) {
            turn[0] = 0;
            System.arraycopy(coordinates, offset + i * size + within, turn, 1, across);
            reflect(i, turn);
            Vectors.addScaled(1, turn, 0, tangents.data(), tangents.offset(i) + span.rank(), turn.length);
        }
        return placed(tangents);
    }

    @Override
    public void toCoordinates(Points states, Points vectors, double[] coordinates, int offset) {
        int count = states.count();
        int size = within + across;
        Points turned = turnsBack ? span.turn(vectors) : vectors;
        Points reduced = new Points(count, within + 1);
        double[] rest = new double[directions.dimension()];
        for (int i = 0; i < count; i++) {
            System.arraycopy(turned.data(), turned.offset(i), reduced.data(), reduced.offset(i), span.rank());
            if (rest.length > 0) {
                System.arraycopy(turned.data(), turned.offset(i) + span.rank(), rest, 0, rest.length);
                reflect(i, rest);
                reduced.data()[reduced.offset(i) + within] = -sign(i) * rest[0];
                System.arraycopy(rest, 1, coordinates, offset + i * size + within, across);
            }
        }
        double[] own = new double[count * within];
        core.toCoordinates(states, reduced, own, 0);
        for (int i = 0; i < count; i++) {
            System.arraycopy(own, i * within, coordinates, offset + i * size, within);
        }
    }

    /** The last row of each triangle holds the one number for the coordinates that turn u. */
    @Override
    public double[][] toBlocks(int first, Points states, Points hessians, Potential potential) {
        double[][] chunks = core.toBlocks(first, states, hessians, potential);
        if (across == 0) {
            return chunks;
        }
        double[] rates = LiftedPotential.across(states, potential);
        Points gradients = new Points(states.count(), states.dimension());
        potential.addGradients(states, gradients);
        int triangle = within * (within + 1) / 2;
        int larger = triangle + within + 1;
        double[][] blocks = new double[chunks.length][];
        Arrays.setAll(blocks, group -> new double[states.groupSize(group) * larger]);
        for (int i = 0; i < rates.length; i++) {
            int place = i % Tile.SIZE;
            System.arraycopy(chunks[i / Tile.SIZE], place * triangle, blocks[i / Tile.SIZE], place * larger, triangle);
            blocks[i / Tile.SIZE][(place + 1) * larger - 1] = rates[i] - states.dot(i, gradients);
        }
        return blocks;
    }

    @Override
    public void undoSpin(double time, int first, int count, double[] blocks) {
        if (within == 1) {
            return; // A frame of one vector cannot spin.
        }
        double[] spins = new double[count * within * within];
        core.undoSpin(time, first, count, spins);
        int size = coreSize(span);
        for (int row = 0; row < count * within; row++) {
            Vectors.addScaled(1, spins, row * within, blocks, (row / within * size + row % within) * size, within);
        }
    }

    private Points placed(Points turned) {
        return turnsBack ? span.turnBack(turned) : turned;
    }

    private double sign(int neuron) {
        return Math.copySign(1, directions.data()[directions.offset(neuron)]);
    }

    private void reflect(int neuron, double[] vector) {
        int at = directions.offset(neuron);
        double along = Vectors.dot(directions.data(), at, vector, 0, vector.length) + sign(neuron) * vector[0];
        double factor = -along / (1 + Math.abs(directions.data()[at]));
        Vectors.addScaled(factor, directions.data(), at, vector, 0, vector.length);
        vector[0] += factor * sign(neuron);
    }
}
