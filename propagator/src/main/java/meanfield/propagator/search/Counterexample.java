package meanfield.propagator.search;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Piece;
import meanfield.propagator.system.TabulatedSystem;

/** A system on [0, end] with the logarithms of its norm and of the bound claimed for it. */
public record Counterexample(TabulatedSystem system, double end, double logNorm, double logBound) {
    /** Returns by how much the logarithm of the norm exceeds the claim. */
    public double excess() {
        return logNorm - logBound;
    }

    /** Returns the text of an experiment file that runs this very system. */
    public String toExperiment() {
        StringBuilder text = new StringBuilder()
                .append("# The conjecture gives log ‖Ψ‖ ≤ " + (float) logBound + ", and the truth is "
                        + (float) logNorm)
                .append(".\nkind = \"system\"\n");
        for (Piece piece : Piece.between(system, 0, end)) {
            text.append("\n[[system.at]]\ntime = " + piece.start())
                    .append("\nD = " + rows(system.d(piece.start()).toMatrix()))
                    .append("\nH = " + rows(system.h(piece.start()).toMatrix()) + "\n");
        }
        return text.append("\n[time]\nend = " + end + "\n").toString();
    }

    private static String rows(Matrix matrix) {
        return IntStream.range(0, matrix.rows())
                .mapToObj(row -> Arrays.toString(matrix.row(row)))
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
