package meanfield.particles;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.particles.landscape.Landscape;

/** The neurons of a network under a {@link Descent}, step after step. */
final class Iterates implements Network.Path {
    /** Longer neurons than this would overflow in a loss. */
    private static final double LONGEST = 1e30;

    private final Dynamics dynamics;
    private final Descent descent;
    private final double startTime;
    private final long stepsPerOutput;
    private final Random random;

    /** The rows of a table. Those before {@code used} have been in a batch during this pass. */
    private final int[] order;

    private int used;
    private long taken;
    private Points neurons;

    Iterates(Network network, Descent descent) {
        this.descent = descent;
        dynamics = network.dynamics();
        startTime = network.grid().start();
        stepsPerOutput = descent.stepsPerOutput(network.grid());
        random = Draws.BATCHES.generator(network.seed());
        int rows = dynamics.model().data() instanceof Samples table
                ? table.inputs().rows()
                : 0;
        order = IntStream.range(0, rows).toArray();
        neurons = dynamics.points(network.start().data());
    }

    @Override
    public Points at(int output, Checkpoint round) {
        while (taken < output * stepsPerOutput) {
            step();
            round.offer();
        }
        return neurons;
    }

    /** A generator does not show its state, so a restored one repeats its draws, which cost little beside the steps. */
    @Override
    public void transfer(Archive archive) {
        long saved = archive.whole(taken);
        double[] entries = archive.array(Dynamics.toMatrix(neurons).data());
        if (archive.isRestoring()) {
            neurons = Points.copyOf(entries, 0, neurons.count(), neurons.dimension());
            for (; taken < saved; taken++) {
                descent.batchSize().ifPresent(this::skipBatch);
            }
        }
    }

    private void step() {
        Landscape landscape = descent.batchSize().isPresent()
                ? dynamics.landscapeOf(nextBatch(descent.batchSize().getAsInt()))
                : dynamics.landscape();
        double[] next = Dynamics.toMatrix(neurons).data();
        Points velocities = dynamics.velocity(neurons, landscape.potential(neurons));
        Vectors.addScaled(descent.stepSize(), Dynamics.toMatrix(velocities).data(), next);
        taken++;
        if (!(Vectors.norm(next) <= LONGEST)) {
            throw NumericalException.at(
                    startTime + taken * descent.stepSize(),
                    "the descent diverges; lower the step size from " + descent.stepSize());
        }
        neurons = dynamics.points(next);
    }

    private Samples nextBatch(int size) {
        Model model = dynamics.model();
        if (model.data() instanceof Teacher teacher) {
            return teacher.draw(size, random.nextLong(), model.activation());
        }
        int[] rows = new int[size];
        Arrays.setAll(rows, k -> nextRow());
        return ((Samples) model.data()).rows(rows);
    }

    private void skipBatch(int size) {
        if (dynamics.model().data() instanceof Teacher) {
            random.nextLong();
        } else {
            for (int k = 0; k < size; k++) {
                nextRow();
            }
        }
    }

    /** One step of a Fisher–Yates shuffle, which starts again when the table is used up. */
    private int nextRow() {
        used %= order.length;
        int chosen = used + random.nextInt(order.length - used);
        int row = order[chosen];
        order[chosen] = order[used];
        order[used++] = row;
        return row;
    }
}
