package meanfield.flow.lipschitz;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import meanfield.core.Parallel;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.flow.field.ProbabilityPath.Coefficients;

/**
 * Corners of the Voronoi diagram of a target's landmarks, which lead to borders between them that a grid would miss.
 *
 * <p>When the noise is small, the posterior is split only on the border between two landmarks, with a variance of a
 * quarter of their squared distance. That border can be short though they are far apart. Its corners, however, are shared
 * with other borders, so a random walk finds them: it goes straight until one more landmark is as near as the nearest,
 * and turns so as to keep the tie.
 */
final class Corners {
    private static final int STRIP = 256;
    private static final int MOST_WALKS = 4096;
    private static final double MOST_TERMS = 2e8;

    /** On a border, the corner's other landmarks are to have this much less log weight than the pair. */
    private static final double CLEARANCE = 4;

    private final double[][] landmarks;

    /** The same by strip, axis and landmark, for loops that vectorise and stay in the cache. */
    private final double[][][] strips;

    private final Region region;

    /** From the widest pair down. */
    private final List<Corner> corners;

    /** Landmarks by their indices, in order, and a point that is equally near to all of them and nearer to no other. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Corner(List<Integer> tied, double[] point, Pair widest) {}

    private record Pair(int first, int second, double width) {}

    Corners(List<double[]> landmarks, Region region) {
        this.landmarks = landmarks.toArray(double[][]::new);
        this.region = region;
        int dimension = landmarks.size() < 2 ? 0 : landmarks.get(0).length;
        strips = new double[(landmarks.size() + STRIP - 1) / STRIP][dimension][];
        for (int strip = 0; strip < strips.length; strip++) {
            List<double[]> own = landmarks.subList(strip * STRIP, Math.min(landmarks.size(), (strip + 1) * STRIP));
            Arrays.setAll(
                    strips[strip],
                    axis -> own.stream().mapToDouble(row -> row[axis]).toArray());
        }
        double wanted = Math.min(MOST_WALKS, 32.0 * landmarks.size() * dimension);
        Corner[] found =
                new Corner[(int) Math.min(wanted, MOST_TERMS / (1.0 + landmarks.size() * dimension * dimension))];
        Parallel.forEach(found.length, Double.POSITIVE_INFINITY, k -> found[k] = walk(k));
        var seen = new HashSet<List<Integer>>();
        corners = Arrays.stream(found)
                .filter(corner -> corner.tied.size() > 1 && seen.add(corner.tied))
                .sorted(Comparator.comparingDouble(corner -> -corner.widest.width))
                .toList();
    }

    /** Returns values of Y on the borders of the widest pairs that have a corner in the box at this time. */
    List<double[]> borders(Coefficients at, int count) {
        double resolution = at.noise() / at.signal();
        double[] radii = region.radii(at.signal());
        return corners.stream()
                .filter(corner -> at.signal() * Box.excess(corner.point, radii) <= 1)
                .limit(count)
                .map(corner -> onBorder(corner, CLEARANCE * resolution * resolution))
                .filter(y -> Double.isFinite(Vectors.largest(y)))
                .toList();
    }

    /** Returns midpoints of neighbouring landmarks, those furthest from all landmarks first. */
    List<double[]> gaps(int count) {
        record Gap(Pair pair, double room) {}
        return corners.stream()
                .flatMap(corner -> pairs(corner.tied).stream())
                .distinct()
                .sorted(Comparator.comparingDouble(pair -> -pair.width))
                .limit(MOST_WALKS / 4)
                .map(pair -> new Gap(pair, Box.distance(midpoint(pair), landmarks[nearest(midpoint(pair))])))
                .sorted(Comparator.comparingDouble(gap -> -gap.room))
                .limit(count)
                .map(gap -> midpoint(gap.pair))
                .toList();
    }

    private double[] midpoint(Pair pair) {
        return Box.midpoint(landmarks[pair.first], landmarks[pair.second]);
    }

    /** Steps from a corner so that half the squared distance to each other landmark gains this much on the pair's. */
    private double[] onBorder(Corner corner, double gain) {
        Pair pair = corner.widest;
        double[][] sides =
                corner.tied.stream().map(index -> side(index, pair.first)).toArray(double[][]::new);
        double[] gains = corner.tied.stream()
                .mapToDouble(index -> index == pair.first || index == pair.second ? 0 : gain)
                .toArray();
        double[] point = Matrix.of(sides).leastSquares(gains);
        Vectors.addScaled(1, corner.point, point);
        return point;
    }

    /** Odd walks begin at landmarks, and even ones anywhere in or near the box, which favours the large cells. */
    private Corner walk(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int dimension = landmarks[0].length;
        double reach = random.nextDouble(0.5, 2);
        double[] point = seed % 2 == 1
                ? landmarks[seed / 2 % landmarks.length].clone()
                : Arrays.stream(region.radii(1))
                        .map(radius -> reach * radius * (2 * random.nextDouble() - 1))
                        .toArray();
        List<Integer> tied = new ArrayList<>(List.of(nearest(point)));
        List<double[]> normals = new ArrayList<>();
        while (normals.size() < dimension) {
            double[] heading =
                    orthogonalTo(normals, random.doubles(dimension, -1, 1).toArray());
            int met = advance(point, heading, tied.get(0));
            if (met < 0) {
                Vectors.scale(-1, heading);
                met = advance(point, heading, tied.get(0));
            }
            if (met < 0) {
                break;
            }
            tied.add(met);
            normals.add(orthogonalTo(normals, side(tied.get(0), met)));
        }
        tied.sort(Comparator.naturalOrder());
        return new Corner(
                tied,
                point,
                pairs(tied).stream()
                        .max(Comparator.comparingDouble(Pair::width))
                        .orElse(new Pair(0, 0, 0)));
    }

    /** Moves the point to the edge of its home's cell, and returns the landmark beyond it, or −1 if there is none. */
    private int advance(double[] point, double[] heading, int home) {
        double[] from = landmarks[home];
        double shortest = Double.POSITIVE_INFINITY;
        int met = -1;
        double[] approaches = new double[STRIP];
        double[] leads = new double[STRIP];
        for (int strip = 0; strip < strips.length; strip++) {
            Arrays.fill(approaches, 0);
            Arrays.fill(leads, 0);
            for (int axis = 0; axis < point.length; axis++) {
                addAxis(strips[strip][axis], from[axis], heading[axis], from[axis] - point[axis], approaches, leads);
            }
            for (int k = 0; k < strips[strip][0].length; k++) {
                if (leads[k] < shortest * approaches[k] && approaches[k] > 1e-9 * size(side(home, strip * STRIP + k))) {
                    shortest = leads[k] / approaches[k];
                    met = strip * STRIP + k;
                }
            }
        }
        Vectors.addScaled(met < 0 ? 0 : shortest, heading, point);
        return met;
    }

    private static void addAxis(
            double[] coordinates, double home, double heading, double offset, double[] approaches, double[] leads) {
        for (int k = 0; k < coordinates.length; k++) {
            double step = coordinates[k] - home;
            approaches[k] += step * heading;
            leads[k] += step * (0.5 * step + offset);
        }
    }

    private static double size(double[] vector) {
        return Arrays.stream(vector).map(Math::abs).sum();
    }

    private static double[] orthogonalTo(List<double[]> normals, double[] vector) {
        normals.forEach(normal -> Vectors.addScaled(-Vectors.dot(normal, vector), normal, vector));
        Vectors.normalise(vector);
        return vector;
    }

    private double[] side(int from, int to) {
        double[] side = landmarks[to].clone();
        Vectors.addScaled(-1, landmarks[from], side);
        return side;
    }

    private int nearest(double[] point) {
        return Box.nearest(landmarks, point, 1)[0];
    }

    private List<Pair> pairs(List<Integer> indices) {
        return indices.stream()
                .flatMap(first -> indices.stream()
                        .filter(second -> first < second)
                        .map(second -> new Pair(first, second, Box.distance(landmarks[first], landmarks[second]))))
                .toList();
    }
}
