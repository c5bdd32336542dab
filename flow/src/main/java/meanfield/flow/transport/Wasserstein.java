package meanfield.flow.transport;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import meanfield.core.checkpoint.Checkpoint;
import org.hipparchus.util.ArithmeticUtils;

/** The Wasserstein-1 distance between two sets of points, each point of a set having equal weight. */
public final class Wasserstein {
    /** In two or more dimensions, the most pairs of distinct points that {@link #distance} takes on. */
    public static final long MAX_PAIRS = 2_500_000_000L;

    /** The largest size of a coordinate; it leaves room for sums of mass times distance. */
    public static final double MAX_COORDINATE = 1e280;

    private Wasserstein() {}

    /** A point, and how much more mass the first set has there than the second. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Atom(double[] point, long excess) {}

    /**
     * Returns W1 for the Euclidean distance, exact up to rounding. The sets may differ in size.
     *
     * @param first one point a row
     * @param second one point a row, of the same dimension
     * @throws IllegalArgumentException if a set is empty, the dimensions differ, or a limit of this class is passed
     */
    public static double distance(double[][] first, double[][] second) {
        return distance(first, second, Checkpoint.NONE);
    }

    /** Does the same, and can be resumed after each scan of the pairs. */
    public static double distance(double[][] first, double[][] second, Checkpoint checkpoint) {
        if (first.length == 0 || second.length == 0 || first[0].length == 0) {
            throw new IllegalArgumentException("W1 needs at least one point, with one coordinate, in each set");
        }
        int dimension = first[0].length;
        requirePoints("first", first, dimension);
        requirePoints("second", second, dimension);
        long mass = ArithmeticUtils.lcm((long) first.length, (long) second.length);
        List<Atom> atoms = difference(first, second, mass);
        if (atoms.isEmpty()) {
            return 0;
        }
        return (dimension == 1 ? workOnLine(atoms) : work(atoms, checkpoint)) / (double) mass;
    }

    private static void requirePoints(String name, double[][] points, int dimension) {
        for (int row = 0; row < points.length; row++) {
            if (points[row].length != dimension) {
                throw new IllegalArgumentException("point %d of the %s set has %d coordinates; all points need %d"
                        .formatted(row + 1, name, points[row].length, dimension));
            }
            for (double coordinate : points[row]) {
                if (!(Math.abs(coordinate) <= MAX_COORDINATE)) {
                    throw new IllegalArgumentException(
                            "point %d of the %s set has the coordinate %s; give numbers of size at most %s"
                                    .formatted(row + 1, name, coordinate, MAX_COORDINATE));
                }
            }
        }
    }

    /** W1 depends only on the difference of the measures: repeats merge and shared mass cancels. Sorted. */
    private static List<Atom> difference(double[][] first, double[][] second, long mass) {
        List<Atom> all = new ArrayList<>();
        for (double[] point : first) {
            all.add(new Atom(point, mass / first.length));
        }
        for (double[] point : second) {
            all.add(new Atom(point, -mass / second.length));
        }
        all.sort((a, b) -> Arrays.compare(a.point, b.point));
        List<Atom> merged = new ArrayList<>();
        long excess = 0;
        for (int i = 0; i < all.size(); i++) {
            Atom atom = all.get(i);
            excess += atom.excess;
            if (excess != 0 && (i + 1 == all.size() || !Arrays.equals(atom.point, all.get(i + 1).point))) {
                merged.add(new Atom(atom.point, excess));
                excess = 0;
            }
        }
        return merged;
    }

    private static double workOnLine(List<Atom> atoms) {
        double work = 0;
        long crossing = 0;
        for (int i = 0; i + 1 < atoms.size(); i++) {
            crossing += atoms.get(i).excess;
            work += (double) Math.abs(crossing) * (atoms.get(i + 1).point[0] - atoms.get(i).point[0]);
        }
        return work;
    }

    private static double work(List<Atom> atoms, Checkpoint checkpoint) {
        List<Atom> surplus = atoms.stream().filter(atom -> atom.excess > 0).toList();
        List<Atom> deficit = atoms.stream().filter(atom -> atom.excess < 0).toList();
        if ((long) surplus.size() * deficit.size() > MAX_PAIRS) {
            throw new IllegalArgumentException(
                    "W1 between %d and %d distinct points is past the limit of %d pairs; use fewer points"
                            .formatted(surplus.size(), deficit.size(), MAX_PAIRS));
        }
        Cloud sources = cloud(surplus);
        Cloud sinks = cloud(deficit);
        double longest = 0;
        for (Atom atom : atoms) {
            longest = Math.max(longest, 2 * Cloud.distance(atoms.get(0).point, atom.point));
        }
        // Costs are resolved relative to the longest arc allowed. Masses are whole, so an optimal plan has no arc
        // longer than the work of any plan: if that is far less, as when outliers pair up, solve again under it.
        while (true) {
            double work = new Transport(sources, sinks, longest, checkpoint).work();
            if (work == 0 || longest <= 16 * work) {
                return work;
            }
            longest = work;
        }
    }

    private static Cloud cloud(List<Atom> atoms) {
        return Cloud.of(
                atoms.stream().map(Atom::point).toArray(double[][]::new),
                atoms.stream().mapToLong(atom -> Math.abs(atom.excess)).toArray());
    }
}
