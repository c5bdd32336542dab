package meanfield.propagator.lyapunov;

import meanfield.core.kernel.Kernels;

/** cosh and sinh of each entry of a gauge, less the mean of the entries. */
final class Hyperbolic {
    /** Past this the squares would leave the range of a double. */
    private static final double LARGEST = 300;

    final double[] cosh;
    final double[] sinh;
    final boolean inRange;

    Hyperbolic(double[] r) {
        double mean = 0;
        for (double entry : r) {
            mean += entry;
        }
        mean /= r.length;
        cosh = new double[r.length];
        sinh = new double[r.length];
        boolean within = true;
        for (int i = 0; i < r.length; i++) {
            cosh[i] = r[i] - mean;
            within &= Math.abs(cosh[i]) < LARGEST;
        }
        inRange = within;
        Kernels.get().exp(cosh, r.length);
        for (int i = 0; i < r.length; i++) {
            double down = 0.5 / cosh[i];
            sinh[i] = 0.5 * cosh[i] - down;
            cosh[i] = 0.5 * cosh[i] + down;
        }
    }
}
