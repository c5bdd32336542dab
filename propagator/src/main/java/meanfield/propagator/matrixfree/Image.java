package meanfield.propagator.matrixfree;

import java.util.List;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.core.checkpoint.Archive;
import meanfield.core.kernel.Vectors;

/** A vector as its direction and the logarithm of its length. */
final class Image {
    static final Image UNKNOWN = new Image(new double[0], Double.NaN);

    private final double[] direction;
    private final double logLength;

    private Image(double[] direction, double logLength) {
        this.direction = direction;
        this.logLength = logLength;
    }

    /** Returns e^logScale times the vector. */
    static Image of(double[] vector, double logScale) {
        double[] direction = vector.clone();
        double largest = Math.max(Vectors.largest(vector), Double.MIN_NORMAL);
        Checks.requireFinite("each entry of a vector", largest);
        Vectors.scale(1 / largest, direction);
        return new Image(direction, logScale + StrictMath.log(largest) + StrictMath.log(Vectors.normalise(direction)));
    }

    static List<Image> ofEach(double[][] vectors) {
        return Stream.of(vectors).map(vector -> of(vector, 0)).toList();
    }

    double[] direction() {
        return direction;
    }

    double logLength() {
        return logLength;
    }

    /** Returns the vector divided by e^logScale. */
    double[] relativeTo(double logScale) {
        double[] vector = direction.clone();
        Vectors.scale(StrictMath.exp(logLength - logScale), vector);
        return vector;
    }

    /** Transfers a table of images, which has {@link #UNKNOWN} where there is none yet. */
    static void transfer(Archive archive, Image[][] images) {
        for (Image[] row : images) {
            for (int k = 0; k < row.length; k++) {
                Image moved = new Image(archive.array(row[k].direction), archive.number(row[k].logLength));
                row[k] = archive.isRestoring() ? moved : row[k];
            }
        }
    }
}
