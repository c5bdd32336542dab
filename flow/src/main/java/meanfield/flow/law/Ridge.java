package meanfield.flow.law;

/** One term, amplitude · shape(direction · y + shift), of the potential of {@link Ridges}. */
public final class Ridge {
    /** The profile of a ridge. */
    public enum Shape {
        /** A bounded perturbation of the Gaussian: class (13). */
        COS,
        /** log cosh, which with an amplitude of at least 0 is log-concave: class (12). */
        LOGCOSH
    }

    final Shape shape;
    final double amplitude;
    final double[] direction;
    final double shift;

    /** Copies the direction, which need not have length 1. All numbers must be finite. */
    public Ridge(Shape shape, double amplitude, double[] direction, double shift) {
        if (!Double.isFinite(amplitude) || !Double.isFinite(shift)) {
            throw new IllegalArgumentException(
                    "amplitude is %s and shift is %s; give finite numbers".formatted(amplitude, shift));
        }
        this.shape = shape;
        this.amplitude = amplitude;
        this.direction = Moments.checkedCopy("direction", direction, direction.length);
        this.shift = shift;
    }

    boolean isConvex() {
        return shape == Shape.LOGCOSH && amplitude > 0;
    }

    boolean isConcave() {
        return shape == Shape.LOGCOSH && amplitude < 0;
    }

    /**
     * Returns how far this term can move a Gaussian's mass along an axis: by its largest slope, or for a cosine, which
     * changes the log density by at most twice its amplitude, by 2 √amplitude if that is less.
     */
    double largestMove(int axis) {
        double slope = Math.abs(amplitude * direction[axis]);
        return shape == Shape.COS ? Math.min(slope, 2 * Math.sqrt(Math.abs(amplitude))) : slope;
    }

    /** Writes the term and its first two derivatives in the phase. */
    void evaluate(double phase, double[] jet) {
        if (shape == Shape.COS) {
            jet[0] = amplitude * Math.cos(phase);
            jet[1] = -amplitude * Math.sin(phase);
            jet[2] = -jet[0];
        } else {
            double decay = Math.exp(-2 * Math.abs(phase));
            double tanh = Math.copySign((1 - decay) / (1 + decay), phase);
            jet[0] = amplitude * (Math.abs(phase) + Math.log((1 + decay) / 2));
            jet[1] = amplitude * tanh;
            jet[2] = amplitude * 4 * decay / ((1 + decay) * (1 + decay));
        }
    }

    /** Bounds how much the log of an integrand grows when the phase moves this far off the real axis. */
    double growthOffAxis(double distance) {
        if (shape == Shape.COS) {
            return Math.abs(amplitude) * (Math.cosh(distance) - 1) + 2 * Math.log(Math.cosh(distance));
        }
        // cosh vanishes at iπ/2, where the second derivative has a double pole.
        return distance < Math.PI / 2
                ? -(Math.max(amplitude, 0) + 2) * Math.log(Math.cos(distance))
                : Double.POSITIVE_INFINITY;
    }
}
