package meanfield.core.ode;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import meanfield.core.function.Chebyshev;
import org.hipparchus.ode.EquationsMapper;
import org.hipparchus.ode.ExpandableODE;
import org.hipparchus.ode.ODEStateAndDerivative;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.DormandPrince853Integrator;
import org.hipparchus.ode.nonstiff.interpolators.DormandPrince853StateInterpolator;

/** An explicit Runge–Kutta scheme, with an error estimate and a polynomial over each step. */
final class Tableau {
    /** Dormand–Prince 8(5,3), for smooth fields. */
    static final Tableau DORMAND_PRINCE = dormandPrince();

    /** Heun's method with Euler's as its estimate, for fields with jumps, where a high order buys nothing. */
    static final Tableau HEUN = new Tableau(
            new double[] {1, 1},
            new double[][] {{1}, {0.5, 0.5}},
            2,
            2,
            new double[] {-0.5, 0.5},
            new double[] {0, 0},
            2,
            u -> new double[] {u - u * u / 2, u * u / 2, 0});

    /** Stage k + 1 is taken at this fraction of the step, from the slopes before it with the weights of row k. */
    final double[] fractions;

    final double[][] weights;

    /** The stage at the step's end, whose state is the result. Later stages serve only the polynomial. */
    final int lastStage;

    /** The estimate scales as the step to this power. */
    final int errorOrder;

    /** The estimate is e² / √(e² + 0.01 c²), with e and c from these weights on the slopes. */
    final double[] errorWeights;

    final double[] coarseErrorWeights;

    /** The points that determine the polynomial, and its weights on the slopes at each. */
    final Chebyshev points;

    final double[][] weightsAtPoints;

    private Tableau(
            double[] fractions,
            double[][] weights,
            int lastStage,
            int errorOrder,
            double[] errorWeights,
            double[] coarseErrorWeights,
            int polynomialDegree,
            DoubleFunction<double[]> polynomial) {
        this.fractions = fractions;
        this.weights = weights;
        this.lastStage = lastStage;
        this.errorOrder = errorOrder;
        this.errorWeights = errorWeights;
        this.coarseErrorWeights = coarseErrorWeights;
        points = new Chebyshev(polynomialDegree);
        weightsAtPoints = new double[polynomialDegree + 1][];
        Arrays.setAll(weightsAtPoints, index -> polynomial.apply(points.point(index, 0, 1)));
    }

    /**
     * Takes the scheme and its polynomial from Hipparchus. Its own loop is not used: that allocates dozens of states a
     * step, spends three evaluations on the polynomial in every step, and controls only a mean error. It keeps its
     * error weights private, so those are from Hairer, Nørsett and Wanner, Solving Ordinary Differential Equations I.
     */
    private static Tableau dormandPrince() {
        DormandPrince853Integrator scheme = new DormandPrince853Integrator(0, 1, 1, 1);
        double[] fifthOrder = new double[12];
        fifthOrder[0] = 0.013120044994194882;
        fifthOrder[5] = -1.2251564463762044;
        fifthOrder[6] = -0.4957589496572502;
        fifthOrder[7] = 1.6643771824549864;
        fifthOrder[8] = -0.35032884874997366;
        fifthOrder[9] = 0.3341791187130175;
        fifthOrder[10] = 0.08192320648511571;
        fifthOrder[11] = -0.022355307863886294;
        double[] thirdOrder = Arrays.copyOf(scheme.getB(), 12);
        thirdOrder[0] -= 31.0 / 127;
        thirdOrder[8] -= 12675.0 / 17272;
        thirdOrder[11] -= 3.0 / 136;
        return new Tableau(scheme.getC(), scheme.getA(), 12, 8, fifthOrder, thirdOrder, 7, polynomialOf(scheme));
    }

    /** The interpolant is linear in the slopes, so on a unit step with unit vectors as slopes it gives its weights. */
    private static DoubleFunction<double[]> polynomialOf(DormandPrince853Integrator scheme) {
        double[] result = scheme.getB();
        int stages = result.length;
        double[][] slopes = new double[stages][stages];
        for (int k = 0; k < stages; k++) {
            slopes[k][k] = 1;
        }
        var start = new ODEStateAndDerivative(0, new double[stages], slopes[0]);
        var end = new ODEStateAndDerivative(1, result, slopes[12]);
        var interpolator = new DormandPrince853StateInterpolator(true, slopes, start, end, start, end, mapper(stages));
        return u -> interpolator.getInterpolatedState(u).getPrimaryState();
    }

    private static EquationsMapper mapper(int dimension) {
        return new ExpandableODE(new OrdinaryDifferentialEquation() {
                    @Override
                    public int getDimension() {
                        return dimension;
                    }

                    @Override
                    public double[] computeDerivatives(double time, double[] state) {
                        return new double[dimension];
                    }
                })
                .getMapper();
    }
}
