package meanfield.propagator.volterra;

import java.util.List;
import java.util.function.Function;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.volterra.Factors.Term;

/** The ways to write H = N G, each of which makes X = GΔ the solution of a Volterra equation. */
public enum Factorisation {
    /** G = I under Proposition 1, whose condition is divided by the least eigenvalue of H. */
    BURTON {
        @Override
        Function<Sample, Factors> on(List<Sample> samples) {
            for (Sample sample : samples) {
                if (sample.h.rank() < sample.d.rows()) {
                    throw NotApplicableException.at(sample.time, "H is singular, so the condition is infinite");
                }
            }
            return sample -> {
                Matrix left = sample.d.transpose().toMatrix();
                Matrix n = sample.h.basisTimes(value -> value);
                return new Factors(1, n, left, List.of(Term.of(left, n)), Term.none(n.rows()), 0);
            };
        }
    },
    /** Corollary 4(1): G = I. */
    COR4_1 {
        @Override
        Function<Sample, Factors> on(List<Sample> samples) {
            return FixedBasis.whole(samples)::factors;
        }
    },
    /** Corollary 4(2): G = H^½. */
    COR4_2 {
        @Override
        Function<Sample, Factors> on(List<Sample> samples) {
            return sample -> root(sample, true);
        }
    },
    /** Corollary 5(1): G = Uᵀ, for one basis U of all the ranges of H. */
    COR5_1 {
        @Override
        Function<Sample, Factors> on(List<Sample> samples) {
            return FixedBasis.ofRanges(samples)::factors;
        }
    },
    /** Corollary 5(2): G = Σ^½ Uᵀ, for a basis U of the range of H that turns as little as it can. */
    COR5_2 {
        @Override
        Function<Sample, Factors> on(List<Sample> samples) {
            return sample -> root(sample, false);
        }
    };

    /** Returns the factors at any of these samples, which lie between two restarts. */
    abstract Function<Sample, Factors> on(List<Sample> samples);

    /**
     * Refuses a condition that a few samples from within the interval already show to be infinite, which saves sampling
     * the rest.
     */
    void requireFiniteAt(List<Sample> samples) {
        Function<Sample, Factors> factors = on(samples);
        for (Sample sample : samples) {
            Term leak = factors.apply(sample).leak();
            if (leak.norm(new Strip(leak.left(), 1)) > 1e-8 * sample.dNorm * Math.sqrt(sample.h.value(0))) {
                throw FixedBasis.leakAt(sample.time);
            }
        }
    }

    /** Returns the factorisation that this one equals where H is invertible, since U is then orthogonal. */
    Factorisation forInvertible() {
        return this == COR5_1 ? COR4_1 : this == COR5_2 ? COR4_2 : this;
    }

    /** Returns whether G follows H, so that a jump of H forces a restart. */
    boolean followsH() {
        return this == COR4_2 || this == COR5_2;
    }

    /**
     * With UᵀU′ = 0, and in the basis in which Σ is diagonal now, (Σ^½)′ has the entries (UᵀH′U)_ij / (σ_i + σ_j), and
     * U′ = (I − UUᵀ) H′U Σ⁻¹. While the range stands still, H^½ = U · Σ^½Uᵀ has the same norms as Σ^½Uᵀ.
     */
    private static Factors root(Sample sample, boolean wholeSpace) {
        Eigenbasis h = sample.h;
        Matrix range = h.basis();
        int size = range.rows();
        int rank = h.rank();
        Matrix slope = sample.hSlopeOnRange();
        Matrix within = range.transpose().times(slope);
        Matrix turn = rank == size ? slope.times(0) : slope.minus(range.times(within));
        if (wholeSpace && new Strip(turn, 1).norm() > 1e-6 * (new Strip(slope, 1).norm() + h.value(0) * sample.dNorm)) {
            throw NotApplicableException.at(sample.time, "the range of H turns, so the condition is infinite");
        }
        Matrix gSlope = range.times(Matrix.from(
                        rank, rank, (i, j) -> within.get(i, j) / (Math.sqrt(h.value(i)) + Math.sqrt(h.value(j)))))
                .plus(divideByRoots(turn, h));
        Matrix n = h.basisTimes(Math::sqrt);
        Matrix forcing = Strip.product(sample.d.transpose(), n).plus(gSlope);
        List<Term> terms = wholeSpace
                ? List.of(
                        new Term(Strip.stacked(sample.d.transpose()), null, true),
                        new Term(divideByRoots(gSlope, h), null, false))
                : List.of(
                        Term.of(Strip.product(sample.d.transpose(), range), range),
                        Term.of(divideByRoots(gSlope, h), range));
        return new Factors(Math.sqrt(h.value(0)), n, forcing, terms, Term.none(size), h.dropped());
    }

    private static Matrix divideByRoots(Matrix columns, Eigenbasis h) {
        return Matrix.from(columns.rows(), h.rank(), (i, j) -> columns.get(i, j) / Math.sqrt(h.value(j)));
    }
}
