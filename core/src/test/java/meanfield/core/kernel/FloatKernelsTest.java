package meanfield.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatKernelsTest {
    private static final int STRIDE = 101;
    private static final FloatKernels PLAIN = new PlainFloatKernels();

    private static float[] random(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] values = new float[STRIDE * STRIDE];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextFloat(-1, 1);
        }
        return values;
    }

    @Test
    void theVectorKernelsAreTheOnesUnderTest() {
        assertThat(FloatKernels.get()).isNotInstanceOf(PlainFloatKernels.class);
    }

    @ParameterizedTest
    @CsvSource({"1,1,1,false", "4,16,3,true", "13,59,37,false", "13,59,37,true", "64,96,97,false", "8,32,0,true"})
    void bothProductsHaveTheSameBitsAndWriteNothingElse(int rows, int columns, int depth, boolean transposed) {
        FloatPanel stored = FloatPanel.of(random(1), 3, STRIDE);
        FloatPanel a = transposed ? stored.transpose() : stored;
        FloatPanel b = FloatPanel.of(random(2), 1, STRIDE);
        FloatPanel fast = FloatPanel.of(random(3), 2, STRIDE);
        FloatPanel plain = FloatPanel.of(random(3), 2, STRIDE);
        FloatKernels.get().multiply(rows, columns, depth, a, b, fast);
        PLAIN.multiply(rows, columns, depth, a, b, plain);
        assertThat(fast.data).isEqualTo(plain.data);
        float[] expected = random(3);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                double sum = 0;
                for (int k = 0; k < depth; k++) {
                    sum += (double) a.data[a.index(i, k)] * b.data[b.index(k, j)];
                }
                expected[fast.index(i, j)] = (float) sum;
            }
        }
        assertThat(fast.data).containsExactly(expected, within(1e-6f * depth + 1e-9f));
    }

    @Test
    void bothGatesZeroTheSameValuesAndKeepNaN() {
        float[] gates = random(1);
        gates[7] = Float.NaN;
        gates[8] = 0;
        float[] fast = random(2);
        float[] plain = random(2);
        FloatKernels.get().gate(gates, fast, 5, 212);
        PLAIN.gate(gates, plain, 5, 212);
        assertThat(fast).isEqualTo(plain);
        assertThat(fast[7]).isEqualTo(random(2)[7]);
        assertThat(fast[8]).isZero();
    }
}
