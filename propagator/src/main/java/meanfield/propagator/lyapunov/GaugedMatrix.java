package meanfield.propagator.lyapunov;

import java.util.Arrays;
import java.util.Random;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.OperatorFamily;
import meanfield.propagator.system.LinearSystem;

/**
 * The symmetric part M of e^(−R) (D − H) e^R − R′ at one time, applied to vectors by two products with H. It is the sum
 * of a {@link #LOCAL} part, with a block for each number of the gauge, and the {@link #COUPLING} between those.
 */
final class GaugedMatrix implements OperatorFamily {
    static final int LOCAL = 0;
    static final int COUPLING = 1;

    /** The member T for which xᵢ·(Tx)ᵢ is the derivative of xᵀMx with respect to rᵢ. */
    static final int SLOPE = 2;

    private final double time;
    private final Splitting d;
    private final LinearOperator h;
    private final BlockDiagonal local;
    private final double[] scales;
    private final double[] moved;

    GaugedMatrix(LinearSystem system, double time, double[] r, double[] slope) {
        this(system, time, r, slope, new double[r.length]);
    }

    /** Takes so many times the identity out of each local block, and puts it into the coupling. */
    GaugedMatrix(LinearSystem system, double time, double[] r, double[] slope, double[] moved) {
        this.time = time;
        this.moved = moved;
        d = Splitting.of(system, time);
        h = system.h(time);
        local = d.local().symmetricPartLess(Vectors.sum(new double[][] {slope, moved}));
        double centre = Vectors.sum(r) / r.length;
        scales = Arrays.stream(r).map(entry -> entry - centre).toArray();
        Kernels.get().exp(scales, scales.length);
    }

    BlockDiagonal local() {
        return local;
    }

    /** Returns a random vector whose part on a neuron grows like cosh(rᵢ − mean r), as that neuron's coupling does. */
    double[] randomForce(Random random) {
        double[] force = random.doubles(size(), -1, 1).toArray();
        for (int i = 0, group = local.blockSize(); i < scales.length; i++) {
            Vectors.scale(scales[i] + 1 / scales[i], force, i * group, group);
        }
        return force;
    }

    @Override
    public int size() {
        return local.rows();
    }

    @Override
    public int members() {
        return 3;
    }

    @Override
    public double[][][] apply(double[][] vectors) {
        int count = vectors.length;
        int group = local.blockSize();
        double[][] scaled = new double[2 * count][];
        for (int k = 0; k < count; k++) {
            scaled[k] = vectors[k].clone();
            scaled[count + k] = vectors[k].clone();
            for (int i = 0; i < scales.length; i++) {
                Vectors.scale(scales[i], scaled[k], i * group, group);
                Vectors.scale(1 / scales[i], scaled[count + k], i * group, group);
            }
        }
        double[][] products = h.applyToEach(scaled);
        d.links().ifPresent(links -> {
            BlockDiagonal transposed = links.transpose();
            for (int k = 0; k < scaled.length; k++) {
                Vectors.addScaled(-1, (k < count ? links : transposed).apply(scaled[k]), products[k]);
            }
        });
        double[][] couplings = Arrays.copyOf(products, count);
        double[][] slopes = Arrays.copyOfRange(products, count, 2 * count);
        for (int k = 0; k < count; k++) {
            for (int i = 0, at = 0; i < scales.length; i++) {
                double inverse = 1 / scales[i];
                for (int end = at + group; at < end; at++) {
                    double forward = couplings[k][at] * inverse;
                    double backward = slopes[k][at] * scales[i];
                    couplings[k][at] = moved[i] * vectors[k][at] - 0.5 * (forward + backward);
                    slopes[k][at] = forward - backward;
                }
            }
            if (!Double.isFinite(Vectors.dot(couplings[k], couplings[k]))) {
                throw NumericalException.at(time, "the gauge's e^R leaves the range of a double");
            }
        }
        return new double[][][] {local.applyToEach(vectors), couplings, slopes};
    }

    @Override
    public double[][] applyTransposes(int[] members, double[][] vectors) {
        throw new UnsupportedOperationException("only eigenvalues are sought");
    }
}
