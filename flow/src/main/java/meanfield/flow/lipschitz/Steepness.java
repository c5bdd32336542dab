package meanfield.flow.lipschitz;

import java.util.Arrays;
import java.util.List;
import meanfield.core.Parallel;
import meanfield.flow.field.VectorField;

/** A lower estimate of the Lipschitz constant of any field at one time, such as a trained network. */
public final class Steepness {
    private static final int STARTS = 4;

    private Steepness() {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Point(double[] point, double scale, double norm) implements Climb.Site {}

    /** Returns the largest ‖∇v_t‖ met on a scan of the given points and on climbs from the best of them. */
    public static double search(VectorField field, double time, double[][] points) {
        Climb<Point> climb = new Climb<>(
                (x, scale) -> new Point(x, scale, field.jacobian(time, x).norm()), Point::norm);
        Point[] scanned = new Point[points.length];
        Parallel.forEach(points.length, Double.POSITIVE_INFINITY, i -> {
            double nearest = Arrays.stream(points)
                    .mapToDouble(other -> Box.distance(points[i], other))
                    .filter(distance -> distance > 0)
                    .min()
                    .orElse(1);
            scanned[i] = climb.visit().apply(points[i], nearest);
        });
        List<Point> starts = climb.starts(List.of(scanned), STARTS);
        double[] norms = new double[starts.size()];
        Parallel.forEach(norms.length, Double.POSITIVE_INFINITY, k -> norms[k] = climb.from(starts.get(k)).norm);
        return Arrays.stream(norms).max().orElse(0);
    }
}
