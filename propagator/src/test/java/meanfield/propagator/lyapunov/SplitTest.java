package meanfield.propagator.lyapunov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Eigenbasis;
import org.junit.jupiter.api.Test;

class SplitTest {
    /** The eigenvalues are 8, 2, 2 and 0, with the Hadamard vectors, so each adds 1/4 to every share. */
    @Test
    void equalEigenvaluesStayOnOneSide() {
        Matrix vectors = Matrix.of(new double[][] {{1, 1, 1, 1}, {1, -1, 1, -1}, {1, 1, -1, -1}});
        Eigenbasis h = Eigenbasis.of(
                vectors.transpose().times(Matrix.diagonal(2, 0.5, 0.5)).times(vectors));
        List<Split> splits = Split.all(h, 1);
        assertThat(splits.stream().mapToDouble(Split::strong).toArray())
                .containsExactly(new double[] {0, 2, 2, 6}, within(1e-12));
        assertThat(splits.stream().mapToDouble(Split::weak).toArray())
                .containsExactly(new double[] {8, 2, 2, 0}, within(1e-12));
        assertThat(Split.all(h, 2).stream().mapToDouble(Split::strong).toArray())
                .containsExactly(new double[] {0, 4, 4, 8}, within(1e-12));
    }
}
