package meanfield.propagator.lyapunov;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.linear.BlockDiagonal;
import meanfield.propagator.system.LinearSystem;

/**
 * D at one time as the sum of two parts.
 *
 * @param local a block for each number of the gauge, so that it commutes with every gauge
 * @param links the entries between unknowns that have different numbers, if there are any
 */
record Splitting(BlockDiagonal local, Optional<BlockDiagonal> links) {
    static Splitting of(LinearSystem system, double time) {
        BlockDiagonal d = system.d(time);
        int block = d.blockSize();
        int group = system.hints().gaugeBlockSize();
        if (group == block) {
            return new Splitting(d, Optional.empty());
        }
        double[] local = new double[d.rows() * group];
        double[] links = d.data().clone();
        IntStream.range(0, links.length).forEach(k -> {
            int row = k / block;
            int column = row - row % block + k % block;
            if (row / group == column / group) {
                local[row * group + column % group] = links[k];
                links[k] = 0;
            }
        });
        return new Splitting(
                BlockDiagonal.wrap(d.rows() / group, group, local),
                Optional.of(BlockDiagonal.wrap(d.count(), block, links))
                        .filter(unused -> Arrays.stream(links).anyMatch(entry -> entry != 0)));
    }
}
