package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SmallNorms;
import meanfield.core.linear.Spectrum;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.Piece;
import meanfield.propagator.volterra.VolterraEquation.Kernel;

/**
 * Propositions 1 and 2 for any {@link VolterraEquation} whose B_t = C(t, t) is symmetric and positive semidefinite. The
 * caller gives the derivatives. Each method throws {@link NotApplicableException} if a hypothesis is missing.
 */
public final class Propositions {
    private static final int FEWEST_CELLS = 32;
    private static final int MOST_CELLS = 512;
    private static final double TOLERANCE = 1e-3;

    /** A larger relative error than this means that the mesh does not resolve the equation. */
    private static final double UNRESOLVED = 0.05;

    /** Steps shorten along a piece by this irrational part, so that no period of the kernel keeps in step with them. */
    private static final double WARP = Math.sqrt(2) / 10;

    /** The kernel is compared with its derivative along about so many lines. */
    private static final int LINES = 16;

    private final VolterraEquation equation;
    private final Mesh mesh;

    /** The times of the mesh, moved to their own side of each jump. */
    private final List<Double> inside = new ArrayList<>();

    private final List<Eigenbasis> diagonal;

    private Propositions(VolterraEquation equation, List<Piece> pieces, int cells) {
        this.equation = equation;
        double span = pieces.get(pieces.size() - 1).end() - pieces.get(0).start();
        List<Double> times = new ArrayList<>();
        IntStream.Builder cellEnds = IntStream.builder();
        for (Piece piece : pieces) {
            int steps = 2 * (int) Math.ceil(cells * Math.max(piece.length() / span, 1.0 / FEWEST_CELLS));
            for (int k = 0; k <= steps; k++) {
                if (k % 2 == 0) {
                    cellEnds.add(times.size());
                }
                double part = (double) k / steps;
                times.add(k == steps ? piece.end() : piece.start() + piece.length() * part * (1 + WARP * (1 - part)));
                inside.add(piece.inside(times.get(times.size() - 1)));
            }
        }
        NotApplicableException.requireWithin(times.size(), Influence.MOST_NODES, "quadrature nodes");
        mesh = new Mesh(
                times.stream().mapToDouble(time -> time).toArray(),
                cellEnds.build().toArray());
        diagonal = inside.stream().map(this::decomposed).toList();
    }

    /**
     * Proposition 1 with (2.2): if ∫‖∂_t C(t, s)‖ ds + ∫‖∂_u C(u, t)‖ du ≤ 2 λmin(B_t) throughout, then ‖X_end‖ is at
     * most ‖a_start‖ plus the variation of a.
     *
     * @param kernelSlope ∂_t C(t, s)
     * @param forcingSlope a′
     */
    public static Verdict burton(
            VolterraEquation equation,
            Kernel kernelSlope,
            DoubleFunction<Matrix> forcingSlope,
            double start,
            double end) {
        return refined(
                equation,
                start,
                end,
                at -> at.resolves(kernelSlope, forcingSlope),
                at -> at.underBurton(kernelSlope, rule -> at.logGrowth(rule, node -> 0, forcingSlope)));
    }

    /**
     * Proposition 1 with (2.3), which is the same condition for the derivative in the second time. It bounds ‖∫X‖ by
     * ∫‖a‖, and does not bound X itself.
     *
     * @param kernelSlope ∂_s C(t, s)
     */
    public static Verdict burtonForIntegral(VolterraEquation equation, Kernel kernelSlope, double start, double end) {
        return refined(
                equation,
                start,
                end,
                at -> at.resolvesKernel(kernelSlope, false),
                at -> at.underBurton(
                        kernelSlope,
                        rule -> StrictMath.log(rule.running(node -> norm(equation.forcing(at.inside.get(node))))[
                                at.mesh.size() - 1])));
    }

    /**
     * Proposition 2: ‖X_end‖ ≤ E(end, start) ‖a_start‖ + ∫E(end, r) ‖a′_r‖ dr, with E = exp(½ ∫(α_L + α_R − 2)₊ ‖B‖). The
     * condition is α_L + α_R, and the bound is valid whatever it is.
     *
     * @param kernelSlope ∂_t C(t, s)
     * @param forcingSlope a′
     */
    public static Verdict weighted(
            VolterraEquation equation,
            Kernel kernelSlope,
            DoubleFunction<Matrix> forcingSlope,
            double start,
            double end) {
        return refined(equation, start, end, at -> at.resolves(kernelSlope, forcingSlope), at -> {
            List<Matrix> whiteners = at.diagonal.stream()
                    .map(b -> b.basisTimes(value -> 1 / Math.sqrt(value)))
                    .toList();
            Influence influence = at.influence((i, j) -> {
                Matrix slope = kernelSlope.at(at.inside.get(i), at.inside.get(j));
                at.requireWithinRanges(slope, i, j);
                return norm(whiteners.get(i).transpose().times(slope).times(whiteners.get(j)));
            });
            return at.result(influence, node -> 1, true, rule -> {
                double[] sums = influence.integrals(rule);
                return at.logGrowth(
                        rule,
                        node -> 0.5
                                * Math.max(0, sums[node] - 2)
                                * at.diagonal.get(node).value(0),
                        forcingSlope);
            });
        });
    }

    private static Verdict refined(
            VolterraEquation equation,
            double start,
            double end,
            Predicate<Propositions> resolves,
            Function<Propositions, Result> evaluation) {
        List<Piece> pieces = equation.pieces(start, end);
        for (int cells = FEWEST_CELLS; ; cells *= 2) {
            Propositions sampled = new Propositions(equation, pieces, cells);
            boolean finest = cells >= MOST_CELLS || 2 * sampled.mesh.size() > Influence.MOST_NODES;
            if (resolves.test(sampled)) {
                Result result = evaluation.apply(sampled);
                if (result.accurate || (finest && result.usable)) {
                    return result.verdict;
                }
            }
            if (finest) {
                throw new NotApplicableException("the kernel or the forcing changes too fast for " + sampled.mesh.size()
                        + " nodes, or not as its derivative says; check the derivatives, name the times of abrupt"
                        + " changes as jumps, or take a shorter interval");
            }
        }
    }

    private boolean resolves(Kernel kernelSlope, DoubleFunction<Matrix> forcingSlope) {
        return resolvesKernel(kernelSlope, true) && excess(equation::forcing, forcingSlope, 0, mesh.size() - 1) <= 0;
    }

    /** Returns whether the derivative in the first time, or in the second, adds up to the changes of the kernel. */
    private boolean resolvesKernel(Kernel slope, boolean inFirst) {
        requireNoJump(inFirst);
        double excess = 0;
        for (int node = 0; node < mesh.size(); node += mesh.size() / LINES) {
            double other = inside.get(node);
            excess += inFirst
                    ? excess(t -> equation.kernel(t, other), t -> slope.at(t, other), node, mesh.size() - 1)
                    : excess(s -> equation.kernel(other, s), s -> slope.at(other, s), 0, node);
        }
        return excess <= 0;
    }

    /** Returns by how much the trapezoid rule on a derivative misses the steps of its function, less what it may. */
    private double excess(DoubleFunction<Matrix> function, DoubleFunction<Matrix> slope, int first, int last) {
        List<Double> times = inside.subList(first, last + 1);
        List<Matrix> values = times.stream().map(function::apply).toList();
        List<Matrix> slopes = times.stream().map(slope::apply).toList();
        double excess = 0;
        for (int k = 1; k < times.size(); k++) {
            double half = 0.5 * (mesh.time(first + k) - mesh.time(first + k - 1));
            Matrix change = values.get(k).minus(values.get(k - 1));
            double missed = norm(change.plusTimes(-half, slopes.get(k - 1)).plusTimes(-half, slopes.get(k)));
            double variation = half * (norm(slopes.get(k - 1)) + norm(slopes.get(k)));
            excess += half == 0 ? 0 : missed - UNRESOLVED * variation - 1e-10 * norm(values.get(k));
        }
        return excess;
    }

    private Result underBurton(Kernel slope, ToDoubleFunction<Mesh.Rule> logBound) {
        int last = diagonal.get(0).basis().rows() - 1;
        Influence influence = influence((i, j) -> norm(slope.at(inside.get(i), inside.get(j))));
        return result(influence, node -> diagonal.get(node).value(last), false, logBound);
    }

    private Result result(
            Influence influence, IntToDoubleFunction divisor, boolean always, ToDoubleFunction<Mesh.Rule> logBound) {
        Conditions conditions = new Conditions(mesh.time(0));
        boolean holds = conditions.add(mesh, influence, divisor) <= Condition.LIMIT;
        Estimate estimate = Estimate.of(logBound.applyAsDouble(mesh.fine()), logBound.applyAsDouble(mesh.coarse()));
        return new Result(
                new Verdict(
                        conditions.joined(),
                        always || holds ? OptionalDouble.of(estimate.value()) : OptionalDouble.empty()),
                conditions.isAccurate() && estimate.isWithin(TOLERANCE, 1),
                estimate.isWithin(UNRESOLVED, 1));
    }

    /** A jump of a counts towards its variation. */
    private double logGrowth(Mesh.Rule rule, IntToDoubleFunction rate, DoubleFunction<Matrix> forcingSlope) {
        double[] variation = rule.running(node -> norm(forcingSlope.apply(inside.get(node))));
        double jumps = 0;
        for (int node = 1; node < mesh.size(); node++) {
            if (mesh.time(node) == mesh.time(node - 1)) {
                jumps += norm(equation.forcing(inside.get(node)).minus(equation.forcing(inside.get(node - 1))));
            }
            variation[node] += jumps;
        }
        double[] logs = rule.logGrowth(norm(equation.forcing(inside.get(0))), rate, variation);
        return logs[logs.length - 1];
    }

    private Influence influence(Matrix.Entries integrand) {
        return new Influence(
                mesh,
                1000.0 * mesh.size() * mesh.size(),
                i -> IntStream.rangeClosed(0, i)
                        .mapToDouble(j -> integrand.at(i, j))
                        .toArray());
    }

    /** A jump in the time that is differentiated is a delta function in the derivative. */
    private void requireNoJump(boolean inFirst) {
        for (int node = 1; node < mesh.size(); node++) {
            double before = inside.get(node - 1);
            double after = inside.get(node);
            boolean jump = mesh.time(node) == mesh.time(node - 1);
            List<Double> others = inFirst ? inside.subList(0, node) : inside.subList(node, mesh.size());
            double change = 0;
            double size = 0;
            for (double other : jump ? others : List.<Double>of()) {
                Matrix left = inFirst ? equation.kernel(before, other) : equation.kernel(other, before);
                Matrix right = inFirst ? equation.kernel(after, other) : equation.kernel(other, after);
                change = Math.max(change, norm(left.minus(right)));
                size = Math.max(size, norm(left));
            }
            if (change > 1e-9 * size) {
                throw NotApplicableException.at(mesh.time(node), "the kernel jumps, so the condition is infinite");
            }
        }
    }

    /** B^(−½) is no pseudo-inverse. */
    private void requireWithinRanges(Matrix slope, int later, int earlier) {
        Matrix left = diagonal.get(later).basis();
        Matrix right = diagonal.get(earlier).basis();
        if (Math.min(left.columns(), right.columns()) < slope.rows()) {
            Matrix within =
                    left.times(left.transpose().times(slope).times(right)).times(right.transpose());
            if (norm(slope.minus(within)) > Eigenbasis.ROUNDING * norm(slope)) {
                throw NotApplicableException.at(
                        mesh.time(later),
                        "the kernel's derivative leaves the range of B, so the condition is infinite");
            }
        }
    }

    private Eigenbasis decomposed(double time) {
        Matrix b = equation.kernel(time, time);
        double rounding = Eigenbasis.ROUNDING * b.rowSumNorm();
        if (b.minus(b.transpose()).rowSumNorm() > rounding || Spectrum.valuesOf(b)[b.rows() - 1] < -rounding) {
            throw NotApplicableException.at(time, "C(t, t) is not symmetric and positive semidefinite");
        }
        return Eigenbasis.of(b);
    }

    private static double norm(Matrix matrix) {
        return new SmallNorms().of(matrix.data(), 0, matrix.rows(), matrix.columns());
    }

    private record Result(Verdict verdict, boolean accurate, boolean usable) {}
}
