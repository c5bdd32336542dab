package meanfield.particles.exact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/** The span of some vectors, as a product of reflections that turns it onto the first axes. */
public final class Span {
    /** What is left of a vector below this share of its length is rounding. */
    private static final double ROUNDING = 1e-13;

    private final int dimension;

    /** Unit normals. Each is 0 on the axes that those before it have filled. */
    private final List<double[]> mirrors = new ArrayList<>();

    /** Finds the span of the rows, but gives up once it has more than so many dimensions. It has at least one. */
    public Span(Matrix vectors, int mostDimensions) {
        dimension = vectors.columns();
        double[][] rows = Vectors.split(vectors.data(), vectors.rows());
        Stream.of(rows).forEach(Vectors::normalise);
        while (rank() <= mostDimensions && rank() < dimension) {
            double[] furthest = Stream.of(rows)
                    .max(Comparator.comparingDouble(row -> distance(row, 0)))
                    .orElseThrow();
            double distance = distance(furthest, 0);
            if (distance < ROUNDING && rank() > 0) {
                break;
            }
            double[] mirror = furthest.clone();
            Arrays.fill(mirror, 0, rank(), 0);
            mirror[rank()] += distance < ROUNDING ? 1 : Math.copySign(distance, mirror[rank()]);
            Vectors.normalise(mirror);
            mirrors.add(mirror);
            Stream.of(rows).forEach(row -> reflect(mirror, row, 0));
        }
    }

    public int rank() {
        return mirrors.size();
    }

    /** Returns the number of dimensions orthogonal to the span. */
    public int rest() {
        return dimension - rank();
    }

    /** Returns the length of a reduced neuron (a, s), which has no s if the span is the whole space. */
    public int reducedDimension() {
        return Math.min(rank() + 1, dimension);
    }

    /** Returns the points in coordinates whose first axes are the span. */
    public Points turn(Points points) {
        Points turned = points.slice(0, points.count());
        turned.forEach(i -> {
            for (double[] mirror : mirrors) {
                reflect(mirror, turned.data(), turned.offset(i));
            }
        });
        return turned;
    }

    /** Undoes {@link #turn} in place, and returns the points. */
    public Points turnBack(Points turned) {
        turned.forEach(i -> {
            for (int k = rank() - 1; k >= 0; k--) {
                reflect(mirrors.get(k), turned.data(), turned.offset(i));
            }
        });
        return turned;
    }

    /** Returns (a, s) for each of these turned points. */
    public Points reduce(Points turned) {
        Points reduced = new Points(turned.count(), reducedDimension());
        turned.forEach(i -> {
            System.arraycopy(turned.data(), turned.offset(i), reduced.data(), reduced.offset(i), rank());
            if (rest() > 0) {
                reduced.data()[reduced.offset(i) + rank()] = distance(turned.data(), turned.offset(i));
            }
        });
        return reduced;
    }

    /** Returns u for each of these turned points. For one within the span, any u will do. */
    public Points directions(Points turned) {
        Points directions = new Points(turned.count(), rest());
        for (int i = 0; i < turned.count() && rest() > 0; i++) {
            double distance = distance(turned.data(), turned.offset(i));
            if (distance > 1e-100) {
                Vectors.addScaled(
                        1 / distance,
                        turned.data(),
                        turned.offset(i) + rank(),
                        directions.data(),
                        directions.offset(i),
                        rest());
            } else {
                directions.data()[directions.offset(i)] = 1;
            }
        }
        return directions;
    }

    /** Returns the turned vector (a, s u) for each reduced one (a, s) and its direction u. */
    public Points lift(Points reduced, Points directions) {
        int rest = directions.dimension();
        Points lifted = new Points(reduced.count(), rank() + rest);
        lifted.forEach(i -> {
            System.arraycopy(reduced.data(), reduced.offset(i), lifted.data(), lifted.offset(i), rank());
            if (rest > 0) {
                double length = reduced.data()[reduced.offset(i) + rank()];
                Vectors.addScaled(
                        length,
                        directions.data(),
                        directions.offset(i),
                        lifted.data(),
                        lifted.offset(i) + rank(),
                        rest);
            }
        });
        return lifted;
    }

    private double distance(double[] turned, int offset) {
        return Vectors.norm(turned, offset + rank(), rest());
    }

    private void reflect(double[] mirror, double[] vector, int offset) {
        Vectors.addScaled(-2 * Vectors.dot(mirror, 0, vector, offset, dimension), mirror, 0, vector, offset, dimension);
    }
}
