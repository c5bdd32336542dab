package meanfield.propagator;

/** The natural logarithms of ‖J_{t,s}‖ and ‖Ψ_{t,s}‖ from the first of some times to each of them. */
public final class Norms {
    private final double[] logJ;
    private final double[] logPsi;

    /** Takes over the arrays, without copying them. */
    public Norms(double[] logJ, double[] logPsi) {
        this.logJ = logJ;
        this.logPsi = logPsi;
    }

    public double[] logJ() {
        return logJ.clone();
    }

    public double[] logPsi() {
        return logPsi.clone();
    }
}
