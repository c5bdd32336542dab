package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.function.Chebyshev;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Piece;

/**
 * Solves a Volterra equation panel by panel, by collocation at Chebyshev points. A panel is halved until X is a
 * polynomial on it. That says nothing of how well it resolves the kernel for later times, so the whole is then solved
 * again on halved panels until two solutions agree.
 */
final class Collocation {
    private static final Chebyshev RULE = new Chebyshev(12);
    private static final int POINTS = RULE.degree() + 1;
    private static final double[] WEIGHTS = RULE.integralWeights(1);
    private static final int MOST_PANELS = 1024;

    /** Entry [i][q] interpolates at point q of the rule that runs from the panel's start to its point i. */
    private static final double[][][] INNER = IntStream.range(0, POINTS)
            .mapToObj(i -> IntStream.range(0, POINTS)
                    .mapToObj(q -> RULE.valueWeights(RULE.point(q, 0, RULE.point(i, 0, 1))))
                    .toArray(double[][]::new))
            .toArray(double[][][]::new);

    private final VolterraEquation equation;
    private final double tolerance;
    private final List<Panel> panels = new ArrayList<>();
    private double largest;

    /** X at the points of one part of a piece. */
    record Panel(Piece piece, double from, double to, List<Matrix> values) {
        Matrix at(double time) {
            return combination(RULE.valueWeights((time - from) / (to - from)));
        }

        Matrix combination(double[] weights) {
            double[][] entries = values.stream().map(Matrix::data).toArray(double[][]::new);
            return Matrix.wrap(values.get(0).rows(), values.get(0).columns(), Vectors.combination(weights, entries));
        }

        double largest() {
            return values.stream()
                    .mapToDouble(value -> Vectors.largest(value.data()))
                    .max()
                    .orElseThrow();
        }
    }

    private Collocation(VolterraEquation equation, double tolerance) {
        this.equation = equation;
        this.tolerance = tolerance;
    }

    static VolterraSolution solve(VolterraEquation equation, List<Piece> pieces, double tolerance) {
        Collocation coarse = new Collocation(equation, tolerance);
        for (Piece piece : pieces) {
            coarse.add(piece, piece.start(), piece.end());
        }
        while (true) {
            Collocation fine = new Collocation(equation, tolerance);
            for (Panel panel : coarse.panels) {
                fine.addHalves(panel.piece, panel.from, panel.to);
            }
            if (fine.agreesWith(new VolterraSolution(coarse.panels))) {
                return new VolterraSolution(fine.panels);
            }
            coarse = fine;
        }
    }

    private boolean agreesWith(VolterraSolution other) {
        double scale = 0;
        for (Panel panel : panels) {
            scale = Math.max(scale, panel.largest());
            for (int i = 1; i < POINTS - 1; i++) {
                Matrix difference =
                        other.at(RULE.point(i, panel.from, panel.to)).minus(panel.values.get(i));
                if (Vectors.largest(difference.data()) > tolerance * scale) {
                    return false;
                }
            }
        }
        return true;
    }

    private void addHalves(Piece piece, double from, double to) {
        double middle = from + (to - from) / 2;
        if (panels.size() >= MOST_PANELS || to - from < 1e-12 * piece.length() || middle <= from || middle >= to) {
            throw NumericalException.at(
                    from,
                    "the Volterra equation cannot be solved to the tolerance on " + MOST_PANELS
                            + " panels; name the times at which it jumps, end earlier or loosen the tolerance");
        }
        add(piece, from, middle);
        add(piece, middle, to);
    }

    private void add(Piece piece, double from, double to) {
        Panel panel = collocate(piece, from, to);
        double tail = IntStream.of(POINTS - 1, POINTS - 2)
                .mapToDouble(k -> Vectors.largest(
                        panel.combination(RULE.coefficientWeights(k)).data()))
                .sum();
        if (Double.isFinite(panel.largest()) && tail <= tolerance * Math.max(largest, panel.largest())) {
            panels.add(panel);
            largest = Math.max(largest, panel.largest());
        } else {
            addHalves(piece, from, to);
        }
    }

    /** Solves X_i + ∫_from^(t_i) C(t_i, s) X_s ds = a_i − the integral over the earlier panels, for all points at once. */
    private Panel collocate(Piece piece, double from, double to) {
        Matrix[] right = new Matrix[POINTS];
        double work = 1000.0 * POINTS * POINTS * panels.size();
        Parallel.forEach(POINTS, work, i -> right[i] = lessHistory(piece.inside(RULE.point(i, from, to))));
        int size = right[0].rows();
        int columns = right[0].columns();
        int unknowns = POINTS * size;
        double[] matrix = Matrix.identity(unknowns).data();
        for (int i = 1; i < POINTS; i++) {
            double time = RULE.point(i, from, to);
            for (int q = 0; q < POINTS; q++) {
                Matrix kernel = equation.kernel(piece.inside(time), piece.inside(RULE.point(q, from, time)));
                for (int k = 0; k < unknowns; k++) {
                    double weight = (time - from) * WEIGHTS[q] * INNER[i][q][k / size];
                    int at = (i * size + k % size) * unknowns + k / size * size;
                    Vectors.addScaled(weight, kernel.data(), k % size * size, matrix, at, size);
                }
            }
        }
        double[] solution = Matrix.wrap(unknowns, unknowns, matrix)
                .solve(Matrix.from(unknowns, columns, (k, j) -> right[k / size].get(k % size, j)))
                .data();
        List<Matrix> values = Arrays.stream(Vectors.split(solution, POINTS))
                .map(entries -> Matrix.wrap(size, columns, entries))
                .toList();
        return new Panel(piece, from, to, values);
    }

    private Matrix lessHistory(double time) {
        Matrix sum = equation.forcing(time);
        for (Panel panel : panels) {
            for (int q = 0; q < POINTS; q++) {
                Matrix kernel = equation.kernel(time, panel.piece.inside(RULE.point(q, panel.from, panel.to)));
                sum = sum.plusTimes(-(panel.to - panel.from) * WEIGHTS[q], kernel.times(panel.values.get(q)));
            }
        }
        return sum;
    }
}
