package meanfield.flow.lipschitz;

import java.util.Arrays;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;
import meanfield.flow.field.ExactField;
import meanfield.flow.law.Reach;
import meanfield.flow.law.Target;

/**
 * Where a search looks. Paths start in [−radius, radius]^d, and when the signal is a, axis i runs from a · low_i −
 * radius to a · high_i + radius.
 *
 * <p>The path from x is at σ_t x + a ȳ, where ȳ is an average of its posterior means so far. So it stays in the region
 * if those lie between low and high.
 */
public final class Region {
    private final double radius;
    private final double[] centre;
    private final double[] halfWidths;

    private Region(int dimension, Reach reach) {
        radius = reach.radius();
        centre = new double[dimension];
        halfWidths = new double[dimension];
        Arrays.setAll(centre, axis -> reach.high(axis) / 2 + reach.low(axis) / 2);
        Arrays.setAll(halfWidths, axis -> reach.high(axis) / 2 - reach.low(axis) / 2);
    }

    /** Returns the region that covers the start, the target and the paths between. */
    public static Region covering(Target target) {
        return new Region(target.dimension(), target.reach());
    }

    /** Returns [−radius, radius]^d at all times, which paths may leave. */
    public static Region fixed(int dimension, double radius) {
        Checks.require(
                radius > 0 && radius <= LipschitzProfile.MAX_RADIUS,
                "radius must be positive and at most 1e6, not " + radius);
        return new Region(dimension, new Reach(radius, dimension, axis -> 0, axis -> 0));
    }

    /** Returns the radius of the box of starts. */
    public double radius() {
        return radius;
    }

    /** Returns the lowest corner of the region at t = 1. */
    public double[] low() {
        double[] corner = radii(1);
        Vectors.scale(-1, corner);
        return uncentred(corner);
    }

    /** Returns the highest corner of the region at t = 1. */
    public double[] high() {
        return uncentred(radii(1));
    }

    /** Returns the field to search: that of the target moved with the region to the origin, which has the same ∇v. */
    ExactField centred(ExactField field) {
        Checks.requireSize("the region's dimension", centre.length, field.dimension());
        Target target = field.target().loosened();
        return new ExactField(offset() == 0 ? target : new CentredTarget(target, centre), field.path());
    }

    /** Moves a point at t = 1 back from there. */
    double[] uncentred(double[] point) {
        double[] moved = point.clone();
        Vectors.addScaled(1, centre, moved);
        return moved;
    }

    /** Returns the largest coordinate of that move. */
    double offset() {
        return Vectors.largest(centre);
    }

    /** Returns the half widths at this signal. */
    double[] radii(double signal) {
        return Arrays.stream(halfWidths).map(half -> radius + signal * half).toArray();
    }
}
