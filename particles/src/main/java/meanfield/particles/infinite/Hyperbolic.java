package meanfield.particles.infinite;

import java.util.Arrays;
import meanfield.core.kernel.Kernels;

/** The hyperbolic functions of a gauge about a centre. */
final class Hyperbolic {
    final double[] cosh;
    final double[] sinh;

    Hyperbolic(double[] r, double centre) {
        cosh = new double[r.length];
        sinh = new double[r.length];
        Arrays.setAll(cosh, i -> r[i] - centre);
        Kernels.get().exp(cosh, r.length);
        for (int i = 0; i < r.length; i++) {
            sinh[i] = (cosh[i] - 1 / cosh[i]) / 2;
            cosh[i] -= sinh[i];
        }
    }
}
