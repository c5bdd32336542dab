package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.List;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.volterra.Factors.Term;

/**
 * G = Vᵀ for one orthonormal basis V of a space that holds every range of H. Then ∂_t C(t, s) = Vᵀ D_t J_{t,s} H_s V,
 * and whatever it has in that space but outside the range of H_t makes the condition infinite.
 */
final class FixedBasis {
    /** A leak below this part of ‖D‖ ‖H^½‖ is rounding. J plays no part, so a leak that J magnifies is seen. */
    static final double ROUNDING = 1e-14;

    private static final int LARGEST = 400;

    private final Matrix basis;
    private final double dropped;

    private FixedBasis(Matrix basis, double dropped) {
        this.basis = basis;
        this.dropped = dropped;
    }

    static FixedBasis whole(List<Sample> samples) {
        // Most systems leak at once, and that takes no matrix of the size of the system to see.
        for (Sample sample : samples.subList(Math.min(1, samples.size() - 1), samples.size())) {
            Matrix range = sample.h.basis();
            Matrix moved = Strip.product(sample.d, sample.h.basisTimes(Math::sqrt));
            double leak = new Strip(moved.minus(range.times(range.transpose().times(moved))), 1).norm();
            if (sample.h.rank() < range.rows() && leak > 1e-10 * sample.dNorm * Math.sqrt(sample.h.value(0))) {
                throw leakAt(sample.time);
            }
        }
        int size = samples.get(0).d.rows();
        requireSmall(size);
        return new FixedBasis(Matrix.identity(size), 0);
    }

    static FixedBasis ofRanges(List<Sample> samples) {
        int size = samples.get(0).d.rows();
        List<double[]> found = new ArrayList<>();
        double dropped = 0;
        for (Eigenbasis h : samples.stream().map(sample -> sample.h).distinct().toList()) {
            Matrix directions = h.basis().transpose();
            for (int k = 0; k < h.rank() && found.size() < size; k++) {
                double[] rest = directions.row(k);
                for (int pass = 0; pass < 2; pass++) {
                    found.forEach(known -> Vectors.addScaled(-Vectors.dot(known, rest), known, rest));
                }
                double outside = Vectors.normalise(rest) * h.value(k);
                if (outside > 0.1 * Eigenbasis.ROUNDING * h.value(0)) {
                    found.add(rest);
                    requireSmall(found.size());
                } else {
                    dropped = Math.max(dropped, 2 * h.rank() * outside);
                }
            }
        }
        return found.size() == size
                ? whole(samples)
                : new FixedBasis(Matrix.from(size, found.size(), (i, k) -> found.get(k)[i]), dropped);
    }

    static NotApplicableException leakAt(double time) {
        return NotApplicableException.at(time, "D J H leaves the range of H, so the condition is infinite");
    }

    Factors factors(Sample sample) {
        Eigenbasis h = sample.h;
        // The whole space is the same in every frame. A smaller one is fixed in the system's own, spin and all.
        BlockDiagonal transposed = (basis.columns() == basis.rows() ? sample.d : sample.drift()).transpose();
        Matrix root = h.basisTimes(Math::sqrt);
        Matrix left = Strip.product(transposed, h.basisTimes(value -> 1 / Math.sqrt(value)));
        Matrix outside = h.rank() == basis.columns()
                ? Term.none(basis.rows()).left()
                : basis.minus(h.basis().times(h.basis().transpose().times(basis)));
        return new Factors(
                1,
                h.basisTimes(value -> value),
                Strip.product(transposed, basis),
                List.of(Term.of(left, root)),
                Term.of(Strip.product(transposed, outside), root),
                h.dropped() + dropped);
    }

    private static void requireSmall(int dimension) {
        NotApplicableException.requireSizeWithin(dimension, LARGEST, "unknowns in its Volterra equation");
    }
}
