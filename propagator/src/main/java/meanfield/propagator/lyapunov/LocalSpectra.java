package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/** The symmetric part of a D that commutes with every gauge, in the basis that makes it diagonal. */
final class LocalSpectra {
    private final int group;
    private final double[] values;

    /** One for each group, or none if groups are single coordinates. */
    private final List<Spectrum> spectra = new ArrayList<>();

    private LocalSpectra(BlockDiagonal d, int group) {
        this.group = group;
        values = d.blockSize() == 1
                ? d.data()
                : IntStream.range(0, d.rows()).mapToDouble(i -> entry(d, i, i)).toArray();
        for (int first = 0; first < values.length && group > 1; first += group) {
            int corner = first;
            Spectrum spectrum = Spectrum.of(Matrix.from(group, group, (i, j) -> entry(d, corner + i, corner + j)));
            spectra.add(spectrum);
            IntStream.range(0, group).forEach(k -> values[corner + k] = spectrum.value(k));
        }
    }

    /** Returns nothing if D links coordinates that have different numbers of the gauge. */
    static Optional<LocalSpectra> of(BlockDiagonal d, int group) {
        int block = d.blockSize();
        boolean commutes = group % block == 0
                || IntStream.range(0, d.data().length)
                        .allMatch(k -> d.data()[k] == 0
                                || k / block / group == (k / block / block * block + k % block) / group);
        return commutes ? Optional.of(new LocalSpectra(d, group)) : Optional.empty();
    }

    int group() {
        return group;
    }

    int size() {
        return values.length;
    }

    double[] values() {
        return values;
    }

    /** Returns the diagonal of D − R′. */
    double[] less(double[] slope) {
        double[] diagonal = values.clone();
        Vectors.addScaled(-1, spread(slope), diagonal);
        return diagonal;
    }

    /** Gives each unknown the number of its group. */
    double[] spread(double[] byGroup) {
        if (group == 1) {
            return byGroup;
        }
        double[] spread = new double[values.length];
        for (int i = 0; i < byGroup.length; i++) {
            Arrays.fill(spread, i * group, (i + 1) * group, byGroup[i]);
        }
        return spread;
    }

    /** Returns the columns of a matrix in this basis. */
    double[][] columnsOf(Matrix matrix) {
        Matrix turned = group == 1
                ? matrix
                : Matrix.from(matrix.rows(), matrix.columns(), (i, column) -> {
                    double[] vector = spectra.get(i / group).vector(i % group);
                    return IntStream.range(0, group)
                            .mapToDouble(k -> vector[k] * matrix.get(i - i % group + k, column))
                            .sum();
                });
        return IntStream.range(0, matrix.columns())
                .mapToObj(turned.transpose()::row)
                .toArray(double[][]::new);
    }

    private static double entry(BlockDiagonal d, int i, int j) {
        int block = d.blockSize();
        return i / block == j / block ? d.data()[i * block + j % block] : 0;
    }
}
