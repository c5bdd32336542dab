package meanfield.experiments.network;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.experiments.result.Result;
import meanfield.experiments.table.Csv;
import meanfield.experiments.table.Spread;
import meanfield.particles.Linearisation;
import meanfield.particles.Overlaps;

/** The overlaps and curvatures of a network's first neurons: tables whose size and cost do not grow with the run. */
public final class NeuronPaths {
    public static final String OVERLAPS_FILE = "overlaps.csv";
    public static final String CURVATURES_FILE = "curvatures.csv";

    private static final int MOST_TIMES = 101;

    /** A block of size n costs about n³, so fewer neurons are followed where the blocks are large. */
    private static final double MOST_WORK = 5e8;

    private NeuronPaths() {}

    static void addOverlaps(Overlaps overlaps, double[] times, Result.Builder result) {
        int[] outputs = Spread.indices(times.length, MOST_TIMES);
        var columns = new LinkedHashMap<String, double[]>();
        columns.put("t", times);
        columns.put("mean", overlaps.mean());
        columns.put("max", overlaps.largest());
        for (int neuron = 0; neuron < overlaps.followed(); neuron++) {
            columns.put(name(neuron), overlaps.of(neuron));
        }
        columns.replaceAll((name, values) ->
                Arrays.stream(outputs).mapToDouble(k -> values[k]).toArray());
        result.table(OVERLAPS_FILE, Csv.ofColumns(columns));
    }

    static void addCurvatures(Linearisation system, double[] outputTimes, Result.Builder result) {
        double[] times = Arrays.stream(Spread.indices(outputTimes.length, MOST_TIMES))
                .mapToDouble(k -> outputTimes[k])
                .toArray();
        int affordable = (int)
                Math.max(1, MOST_WORK / times.length / Math.pow(system.drift().coreSize(), 3));
        int inFirstChunk =
                Math.min(system.size() / system.blockSize(), system.drift().blocksPerChunk());
        int count = Math.min(inFirstChunk, Math.min(Overlaps.MOST_FOLLOWED, affordable));
        List<String> names =
                IntStream.range(-1, count).mapToObj(i -> i < 0 ? "t" : name(i)).toList();
        double[][] rows = new double[times.length][count + 1];
        for (int k = 0; k < times.length; k++) {
            double time = times[k];
            BlockDiagonal blocks = system.drift().at(time, 0).cores();
            Arrays.setAll(
                    rows[k],
                    column -> column == 0 ? time : blocks.block(column - 1).topEigenvalue());
        }
        result.table(CURVATURES_FILE, new Csv(names, Matrix.of(rows)));
    }

    private static String name(int neuron) {
        return "neuron_" + (neuron + 1);
    }
}
