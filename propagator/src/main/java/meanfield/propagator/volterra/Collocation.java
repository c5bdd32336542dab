package meanfield.propagator.volterra;

import static meanfield.propagator.volterra.KernelQuadrature.POINTS;
import static meanfield.propagator.volterra.KernelQuadrature.RULE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Piece;

/**
 * Solves a Volterra equation panel by panel, by collocation at Chebyshev points. A panel is halved until X is a
 * polynomial on it, or, as at a root, until the polynomial's error is too brief to matter under an integral. Errors may
 * grow with time, so the whole is then solved again on halved panels until two solutions agree.
 */
final class Collocation {
    private static final int MOST_PANELS = 1024;

    /** Only a panel below this part of its piece may stay unresolved, since its values are slow to evaluate. */
    private static final double LONGEST_UNRESOLVED = 1e-3;

    private final VolterraEquation equation;
    private final int size;
    private final double tolerance;
    private final double quadratureTolerance;
    private final List<Panel> panels = new ArrayList<>();
    private double largest;

    /** The entries of X at the points of one part of a piece. */
    private static final class Panel {
        final Piece piece;
        final double from;
        final double to;
        final double[][] values;
        final double[] times;
        final double largest;
        final double tail;

        /** About ∫‖C(t, s)‖ ds over the panel: how much of an error in the polynomial comes back into X. */
        final double feedback;

        /** Whether the polynomial is within the tolerance of X. */
        boolean resolved;

        Panel(Piece piece, double from, double to, double[][] values, double feedback) {
            this.piece = piece;
            this.from = from;
            this.to = to;
            this.values = values;
            this.feedback = feedback;
            times = RULE.sample(time -> time, from, to);
            largest = KernelQuadrature.largest(values);
            tail = KernelQuadrature.tail(values);
        }

        /** Returns how much X changes within the rounding of the points, which is much beside a root. */
        double roundingOfTimes() {
            double slope = Vectors.largest(Vectors.combination(RULE.slopeWeights(0), values)) / (to - from);
            return 8 * Math.ulp(from) * slope;
        }

        double[] polynomialAt(double time) {
            int point = Arrays.binarySearch(times, time);
            return point >= 0
                    ? values[point]
                    : Vectors.combination(RULE.valueWeights((time - from) / (to - from)), values);
        }
    }

    private Collocation(VolterraEquation equation, int size, double tolerance, double quadratureTolerance) {
        this.equation = equation;
        this.size = size;
        this.tolerance = tolerance;
        this.quadratureTolerance = quadratureTolerance;
    }

    static VolterraSolution solve(VolterraEquation equation, List<Piece> pieces, double tolerance) {
        int size = equation.forcing(pieces.get(0).middle()).rows();
        Collocation coarse = new Collocation(equation, size, tolerance, tolerance / 32);
        for (Piece piece : pieces) {
            coarse.add(piece, piece.start(), piece.end());
        }
        while (true) {
            Collocation fine = new Collocation(equation, size, tolerance, coarse.quadratureTolerance / 8);
            for (Panel panel : coarse.panels) {
                fine.addHalves(panel.piece, panel.from, panel.to);
            }
            if (fine.agreesWith(coarse)) {
                return new VolterraSolution(
                        new Piece(
                                pieces.get(0).start(),
                                pieces.get(pieces.size() - 1).end()),
                        fine::at);
            }
            coarse = fine;
        }
    }

    /** Where the polynomial is not accurate, the equation itself gives X from the polynomial's integral. */
    private Matrix at(double time) {
        Panel panel = panels.get(0);
        for (int k = 1; k < panels.size() && panels.get(k).from <= time; k++) {
            panel = panels.get(k);
        }
        if (panel.resolved) {
            return shaped(panel.polynomialAt(time).clone());
        }
        return lessHistory(panel == panels.get(0) ? time : panel.piece.inside(time));
    }

    private boolean agreesWith(Collocation other) {
        double scale = 0;
        for (Panel panel : panels) {
            scale = Math.max(scale, panel.largest);
            for (int i = 1; i < POINTS - 1; i++) {
                Matrix difference = other.at(panel.times[i]).minus(shaped(panel.values[i]));
                if (Vectors.largest(difference.data()) > tolerance * scale) {
                    return false;
                }
            }
        }
        return true;
    }

    private void addHalves(Piece piece, double from, double to) {
        double middle = from + (to - from) / 2;
        if (panels.size() >= MOST_PANELS || to - from < 1e-18 * piece.length() || middle <= from || middle >= to) {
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
        double allowed = tolerance * Math.max(largest, panel.largest);
        double share = (to - from) / piece.length();
        panel.resolved = panel.tail + (share <= LONGEST_UNRESOLVED ? panel.roundingOfTimes() : 0) <= allowed;
        boolean brief = share <= LONGEST_UNRESOLVED && panel.tail * Math.max(share, panel.feedback) <= allowed / 8;
        if (Double.isFinite(panel.largest) && (panel.tail <= allowed || brief)) {
            panels.add(panel);
            largest = Math.max(largest, panel.largest);
        } else {
            addHalves(piece, from, to);
        }
    }

    /** Solves X_i + ∫_from^(t_i) C(t_i, s) X_s ds = a_i − the integral over the earlier panels, for all points at once. */
    private Panel collocate(Piece piece, double from, double to) {
        double[][] right = new double[POINTS][];
        double[][] rows = new double[POINTS][];
        double work = 1000.0 * POINTS * POINTS * (1 + panels.size());
        Parallel.forEach(POINTS, work, i -> {
            double time = piece.inside(RULE.point(i, from, to));
            right[i] = lessHistory(time).data();
            rows[i] = moments(piece, from, to, time);
        });
        int unknowns = POINTS * size;
        Matrix integral = Matrix.wrap(unknowns, unknowns, Vectors.join(rows));
        Matrix solution =
                integral.plusIdentity(1).solve(Matrix.wrap(unknowns, right[0].length / size, Vectors.join(right)));
        return new Panel(piece, from, to, Vectors.split(solution.data(), POINTS), integral.rowSumNorm());
    }

    /** Returns the matrices ∫_from^t C(t, s) ℓ_k(s) ds side by side, for the Lagrange polynomials ℓ_k of a panel. */
    private double[] moments(Piece piece, double from, double to, double time) {
        double[] moments = new double[size * POINTS * size];
        KernelQuadrature.Sum sum = (s, weight, kernel) -> {
            double[] lagrange = RULE.valueWeights((s - from) / (to - from));
            for (int k = 0; k < size * POINTS; k++) {
                Vectors.addScaled(
                        weight * lagrange[k % POINTS], kernel.data(), k / POINTS * size, moments, k * size, size);
            }
        };
        new KernelQuadrature(equation, time, piece, quadratureTolerance, sum).integrate(from, Math.max(from, time));
        return moments;
    }

    /** Returns a_t − ∫ C(t, s) X_s ds over the panels so far, up to t. */
    private Matrix lessHistory(double time) {
        double[] rest = equation.forcing(time).data().clone();
        for (Panel panel : panels) {
            if (panel.from < time && panel.largest > 0) {
                KernelQuadrature.Sum sum = (s, weight, kernel) -> Vectors.addScaled(
                        -weight, kernel.times(shaped(panel.polynomialAt(s))).data(), rest);
                new KernelQuadrature(equation, time, panel.piece, quadratureTolerance, sum)
                        .integrate(panel.from, Math.min(panel.to, time));
            }
        }
        return shaped(rest);
    }

    private Matrix shaped(double[] entries) {
        return Matrix.wrap(size, entries.length / size, entries);
    }
}
