package meanfield.particles.activation;

import java.util.Locale;
import java.util.Optional;
import meanfield.core.kernel.Elementwise;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Polynomial;

/** The activations that rise smoothly from −1 to 1. */
enum Sigmoid implements Activation {
    ERF {
        @Override
        public Optional<Blur> blur(double error) {
            return Optional.of(Blur.ERF);
        }

        @Override
        public void evaluate(int order, double[] x, double[] out, int length) {
            if (order == 0) {
                Elementwise.erf(x, out, length);
                return;
            }
            Elementwise.gaussian(x, out, length);
            double constant = order == 1 ? 2 / Math.sqrt(Math.PI) : 0;
            double slope = order == 1 ? 0 : -4 / Math.sqrt(Math.PI);
            for (int i = 0; i < length; i++) {
                out[i] *= constant + slope * x[i];
            }
        }
    },
    TANH {
        /** The second derivative, in powers of tanh. */
        private static final Polynomial CURVATURE = Polynomial.of(0, -2, 0, 2);

        @Override
        public Optional<Blur> blur(double error) {
            return Optional.of(Blur.logistic(true, 0.5, error));
        }

        @Override
        public double[] evaluateWithSlope(double[] x, double[] spare, double[] slopes, int length) {
            Kernels.get().tanh(1, x, x, slopes, length);
            return x;
        }

        @Override
        public void evaluate(int order, double[] x, double[] out, int length) {
            Kernels.get().tanh(1, x, out, order == 1 ? out : null, length);
            if (order == 2) {
                Kernels.get().polynomial(CURVATURE, out, out, length);
            }
        }
    };

    /** The coefficients of tanh(rG) fall like e^(−π√k/2r), and those of erf faster. */
    @Override
    public double terms(double length, double level) {
        double root = length * StrictMath.log(level) / StrictMath.log(ROUNDING);
        return 600 * root * root + 40;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
