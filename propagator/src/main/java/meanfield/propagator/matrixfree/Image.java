package meanfield.propagator.matrixfree;

import java.util.List;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;

/** A vector as its direction and the logarithm of its length. */
final class Image {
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

    /** Returns the vector divided by e^logScale, in the storage of this image, which is then spent. */
    double[] relativeTo(double logScale) {
        Vectors.scale(StrictMath.exp(logLength - logScale), direction);
        return direction;
    }
}
