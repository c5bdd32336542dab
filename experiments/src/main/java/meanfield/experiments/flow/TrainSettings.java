package meanfield.experiments.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import meanfield.core.Memory;
import meanfield.core.Progress;
import meanfield.core.checkpoint.State;
import meanfield.core.linear.Matrix;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.experiments.table.Csv;
import meanfield.flow.law.Samples;
import meanfield.flow.law.Target;
import meanfield.flow.network.Network;
import meanfield.flow.network.Trainer;
import meanfield.flow.network.Training;

/**
 * The table {@code [train]}.
 *
 * @param rows n: the size of the table, or how many rows to draw from any other target
 */
record TrainSettings(TargetSettings target, PathSettings schedule, Training training, int rows) {
    static final Keys KEYS =
            Keys.in("train", "hidden", "batch", "steps", "learning_rate", "decay", "average", "clip", "rows", "seed");

    /** For each coordinate. Data of size 1 give a loss of a few. */
    private static final double LARGE_LOSS = 100;

    private static final int LOSS_ROWS = 200;
    private static final Map<String, Training.Decay> DECAYS =
            Map.of("constant", Training.Decay.CONSTANT, "cosine", Training.Decay.COSINE);

    static TrainSettings read(Section table, TargetSettings target, PathSettings schedule) {
        int rows;
        if (target.target() instanceof Samples samples) {
            table.forbid("to a table of samples, all of whose rows are used", "rows");
            rows = samples.size();
        } else {
            rows = table.get("rows", 10_000).count(1, 1_000_000_000);
        }
        List<Integer> hidden = table.get("hidden", List.of(128, 128, 128)).counts(1, Training.MAX_WIDTH);
        int batch = table.get("batch", 256).count(1, 1 << 24);
        int steps = table.get("steps", 20_000).count(1, 1_000_000_000);
        Setting rate = table.get("learning_rate", 1e-3);
        if (rate.real() <= 0) {
            throw rate.error("must be positive; try 1e-3");
        }
        Training.Decay decay = table.get("decay", "constant").choice(DECAYS);
        double average = table.get("average", Training.DEFAULT_AVERAGE).real();
        double clip = table.find("clip")
                .map(constant -> constant.check(() -> Network.clipLevel(constant.real(), rows)))
                .orElse(Double.POSITIVE_INFINITY);
        long seed = FlowKind.seed(table);
        Training training =
                table.check(() -> new Training(hidden, batch, steps, rate.real(), decay, average, clip, seed));
        return new TrainSettings(target, schedule, training, rows);
    }

    Model train(Result.Builder result, Progress progress) {
        Trainer trainer = new Trainer(data(), schedule.path(), training);
        int span = (training.steps() - 1) / LOSS_ROWS + 1;
        double[] totals = new double[(training.steps() - 1) / span + 1];
        double[] seconds = {0};
        State state = trainer.and(State.of(totals, seconds));
        progress.checkpoint().repeat("training", training.steps(), state, (step, round) -> {
            long began = System.nanoTime();
            totals[step / span] += trainer.step();
            seconds[0] += (System.nanoTime() - began) / 1e9;
            progress.report("training", (step + 1.0) / training.steps());
        });
        double[][] curve = new double[totals.length][];
        Arrays.setAll(curve, row -> {
            int count = Math.min(span, training.steps() - row * span);
            return new double[] {row * span + count, totals[row] / count};
        });
        Map<String, Object> entry = Task.node();
        entry.put("seconds", seconds[0]);
        entry.put("final_loss", trainer.recentLoss());
        entry.put("rows", rows);
        if (trainer.recentLoss() > LARGE_LOSS * target.target().dimension()) {
            result.notes(
                    List.of(
                            "The loss is large because the data are far larger than the unit noise that the flow starts"
                                    + " from, and a network learns such data poorly. For a table, set target.standardize = true."));
        }
        var model = new Model(trainer.network(), schedule, target.columns());
        result.entry("train", entry)
                .text(Model.FILE, model.toJson())
                .table(FlowFiles.LOSS, new Csv(List.of("step", "loss"), Matrix.of(curve)));
        return model;
    }

    private Target data() {
        Target law = target.target();
        if (law instanceof Samples) {
            return law;
        }
        Memory.require(2 * (24.0 + Double.BYTES * law.dimension()) * rows, "drawing " + rows + " rows");
        // The complement keeps these draws apart from every stream that the same seed starts elsewhere.
        return new Samples(law.draw(rows, new SplittableRandom(~training.seed())));
    }
}
