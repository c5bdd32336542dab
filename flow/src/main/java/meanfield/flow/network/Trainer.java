package meanfield.flow.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.Variates;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.ProbabilityPath.Coefficients;
import meanfield.flow.law.Target;

/**
 * Minimises the flow matching loss (6), E|network(X_t, t) − v_t(X_t | Y)|², by Adam.
 *
 * <p>A step has two parallel phases. First shards of the batch are drawn and go forward and back, each within one
 * core's cache. Then slabs of weights add up the shards' gradients and are updated. Shards depend on the batch size
 * alone, so the number of threads changes no bit.
 */
public final class Trainer implements State {
    /** {@link #recentLoss} is the mean over this many steps. */
    public static final int LOSS_WINDOW = 500;

    private static final int MOST_SHARDS = 32;
    private static final int SLAB = 32;

    private final Target data;
    private final ProbabilityPath path;
    private final Training training;
    private final List<Layer> layers = new ArrayList<>();
    private final List<Adam> optimisers = new ArrayList<>();
    private final List<Slab> slabs = new ArrayList<>();
    private final int shardRows;
    private final ThreadLocal<Batch> workspace;

    /** By shard and layer. */
    private final float[][][] gradients;

    private final double[] shardLosses;
    private final double[] losses = new double[LOSS_WINDOW];
    private final long streamSeed;
    private final double work;
    private int step;

    private record Slab(int level, int from, int to) {}

    /**
     * Prepares a network whose weights and biases are uniform within 1/√inputs of 0.
     *
     * @param data what Y is drawn from: {@code Samples} for the loss (6), or any other target for its limit (2)
     */
    public Trainer(Target data, ProbabilityPath path, Training training) {
        this.data = data;
        this.path = path;
        this.training = training;
        List<Integer> widths = new ArrayList<>(training.hidden());
        widths.add(0, data.dimension() + 1);
        widths.add(data.dimension());
        double weightCount = IntStream.range(1, widths.size())
                .mapToDouble(k -> (widths.get(k - 1) + 4.0) * Layer.stride(widths.get(k)))
                .sum();
        shardRows = Math.max(training.batch() < 256 ? 32 : 64, (training.batch() - 1) / MOST_SHARDS + 1);
        int shards = (training.batch() - 1) / shardRows + 1;
        double shardSize =
                (shardRows + 4.0) * widths.stream().mapToDouble(Layer::stride).sum();
        Memory.require(
                Float.BYTES * ((8 + shards) * weightCount + 3 * shardSize * Math.min(shards, Parallel.threads())),
                "training this network on this batch");
        Checks.require(shardSize < Integer.MAX_VALUE, "batch " + training.batch() + " is too large; use a smaller one");
        work = weightCount * training.batch();

        SplittableRandom random = new SplittableRandom(training.seed());
        for (int level = 0; level + 1 < widths.size(); level++) {
            Layer layer = randomLayer(widths.get(level), widths.get(level + 1), random);
            layers.add(layer);
            optimisers.add(new Adam(layer.weights));
            for (int from = 0; from < layer.paddedRows(); from += SLAB) {
                slabs.add(new Slab(level, from, Math.min(from + SLAB, layer.paddedRows())));
            }
        }
        // Neighbouring slabs share cache lines of the transposed weights, so they should not run at the same time.
        slabs.sort(Comparator.comparingInt(Slab::from));
        streamSeed = random.nextLong();
        workspace = ThreadLocal.withInitial(() -> new Batch(layers, shardRows, true));
        gradients = new float[shards][][];
        Arrays.setAll(
                gradients,
                shard -> layers.stream()
                        .map(layer -> new float[layer.weights.length])
                        .toArray(float[][]::new));
        shardLosses = new double[shards];
    }

    private static Layer randomLayer(int inputs, int outputs, SplittableRandom random) {
        Layer layer = new Layer(inputs, outputs);
        double reach = 1 / Math.sqrt(inputs);
        for (int input = 0; input <= inputs; input++) {
            for (int output = 0; output < outputs; output++) {
                layer.weights[layer.index(input, output)] = (float) random.nextDouble(-reach, reach);
            }
        }
        layer.transposeRows(0, inputs);
        return layer;
    }

    /** Takes all remaining steps and returns the network. */
    public Network train(Progress progress) {
        progress.checkpoint().repeatWhile("training", this, () -> step < training.steps(), round -> {
            step();
            progress.report("training", (double) step / training.steps());
        });
        return network();
    }

    /**
     * Takes one step and returns its batch's mean loss.
     *
     * @throws NumericalException if the loss overflows
     */
    public double step() {
        double loss = backpropagate();
        if (!(loss < Float.MAX_VALUE)) {
            throw new NumericalException("training diverged at step " + (step + 1)
                    + "; lower the learning rate, or rescale the data to a size near 1");
        }
        Parallel.forEach(slabs.size(), work, index -> update(slabs.get(index)));
        losses[step++ % LOSS_WINDOW] = loss;
        return loss;
    }

    public int stepsTaken() {
        return step;
    }

    /** Returns the mean batch loss of the last {@link #LOSS_WINDOW} steps, or of all if there are fewer. */
    public double recentLoss() {
        return Arrays.stream(losses).sum() / Math.min(step, LOSS_WINDOW);
    }

    /** Returns the network so far: the average of the weights once averaging has begun, else the latest. */
    public Network network() {
        List<float[][]> weights = new ArrayList<>();
        for (int level = 0; level < layers.size(); level++) {
            Layer layer = layers.get(level);
            weights.add(layer.unpadded(averagedAfter(step) > 0 ? optimisers.get(level).average : layer.weights));
        }
        return new Network(weights, training.clip());
    }

    @Override
    public void transfer(Archive archive) {
        step = archive.count(step);
        archive.fill(losses);
        optimisers.forEach(adam -> adam.state().forEach(archive::fill));
        if (archive.isRestoring()) {
            layers.forEach(layer -> layer.transposeRows(0, layer.inputs));
        }
    }

    Layer layer(int level) {
        return layers.get(level);
    }

    /** Runs this step's batch forward and back, and returns its mean loss. */
    double backpropagate() {
        Parallel.forRanges(training.batch(), shardRows, work, (from, to) -> runShard(from / shardRows, to - from));
        return Arrays.stream(shardLosses).sum() / training.batch();
    }

    private void runShard(int shard, int rows) {
        Batch batch = workspace.get();
        double[] wanted = draw(batch, rows, new SplittableRandom(streamSeed + (long) step * gradients.length + shard));
        batch.forward(rows);
        shardLosses[shard] = compare(batch, rows, wanted);
        for (int level = layers.size() - 1; level >= 0; level--) {
            batch.gradient(level, rows, gradients[shard][level]);
            if (level > 0) {
                batch.backward(level, rows);
            }
        }
    }

    /** Sets the inputs (X_t, t), and returns the velocities v_t(X_t | Y) end to end. */
    private double[] draw(Batch batch, int rows, SplittableRandom random) {
        double[][] ys = data.draw(rows, random);
        int dimension = data.dimension();
        double[] wanted = new double[rows * dimension];
        for (int row = 0; row < rows; row++) {
            double time = random.nextDouble();
            Coefficients at = path.at(time);
            for (int axis = 0; axis < dimension; axis++) {
                double z = Variates.gaussian(random);
                batch.setInput(row, axis, at.position(ys[row][axis], z));
                wanted[row * dimension + axis] = at.velocity(ys[row][axis], z);
            }
            batch.setInput(row, dimension, time);
        }
        return wanted;
    }

    /** Returns the rows' total loss, and sets the slope of the whole batch's mean loss in each output. */
    private double compare(Batch batch, int rows, double[] wanted) {
        int dimension = data.dimension();
        double loss = 0;
        for (int row = 0; row < rows; row++) {
            for (int axis = 0; axis < dimension; axis++) {
                double output = batch.output(row, axis);
                boolean clipped = Math.abs(output) > training.clip();
                double miss =
                        (clipped ? Math.copySign(training.clip(), output) : output) - wanted[row * dimension + axis];
                batch.setOutputSlope(row, axis, clipped ? 0 : 2 * miss / training.batch());
                loss += miss * miss;
            }
        }
        return loss;
    }

    /** Adds a range of every shard's gradient of one layer into the first shard's, and returns that array. */
    float[] sumGradients(int level, int from, int to) {
        float[] sum = gradients[0][level];
        for (int shard = 1; shard < gradients.length; shard++) {
            float[] part = gradients[shard][level];
            for (int i = from; i < to; i++) {
                sum[i] += part[i];
            }
        }
        return sum;
    }

    private void update(Slab slab) {
        Layer layer = layers.get(slab.level);
        Adam adam = optimisers.get(slab.level);
        int from = layer.index(slab.from, 0);
        int to = layer.index(slab.to, 0);
        adam.update(step, training.rateAt(step), sumGradients(slab.level, from, to), from, to);
        layer.transposeRows(slab.from, slab.to);
        if (averagedAfter(step + 1) > 0) {
            adam.accumulate(averagedAfter(step + 1), from, to);
        }
    }

    private int averagedAfter(int steps) {
        return steps - (training.steps() - training.averagedSteps());
    }
}
