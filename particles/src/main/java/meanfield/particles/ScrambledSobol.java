package meanfield.particles;

import java.util.Random;
import meanfield.core.linear.Matrix;
import org.hipparchus.random.SobolSequenceGenerator;
import org.hipparchus.special.Erf;

/**
 * Sobol's points under Owen's nested scrambling. Each point alone is uniform on the cube, so a mean over them has no
 * bias, and together they are more even than independent points.
 */
final class ScrambledSobol {
    /** Further coordinates gain nothing from the sequence, and are independent. */
    private static final int MOST_DIMENSIONS = 1000;

    private static final int PLACES_IN_CELL = 1 << 20;

    private final int dimension;

    /** Each axis is cut into 2^digits cells, no fewer than there are points. */
    private final int digits;

    private final double[][] points;

    ScrambledSobol(int count, int dimension) {
        this.dimension = dimension;
        digits = Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
        var sequence = new SobolSequenceGenerator(Math.min(dimension, MOST_DIMENSIONS));
        points = new double[count][];
        for (int i = 0; i < count; i++) {
            points[i] = sequence.nextVector();
        }
    }

    /** Scrambles the points anew, and returns them, one a row, mapped to N(0, I/d). */
    Matrix gaussian(Random random) {
        int cells = 1 << digits;
        double[] entries = new double[points.length * dimension];
        for (int axis = 0; axis < dimension; axis++) {
            int[] scrambled = nestedPermutation(random);
            for (int i = 0; i < points.length; i++) {
                int cell = axis < MOST_DIMENSIONS ? scrambled[(int) (points[i][axis] * cells)] : random.nextInt(cells);
                double uniform = (cell + (random.nextInt(PLACES_IN_CELL) + 0.5) / PLACES_IN_CELL) / cells;
                entries[i * dimension + axis] = Math.sqrt(2.0 / dimension) * Erf.erfInv(2 * uniform - 1);
            }
        }
        return Matrix.wrap(points.length, dimension, entries);
    }

    /** Returns where each cell goes if the halves of the axis swap at random, then the halves of each half, and so on. */
    private int[] nestedPermutation(Random random) {
        int[] places = new int[1 << digits];
        for (int known = 1; known < places.length; known *= 2) {
            for (int cell = known - 1; cell >= 0; cell--) {
                int first = 2 * places[cell] + random.nextInt(2);
                places[2 * cell] = first;
                places[2 * cell + 1] = first ^ 1;
            }
        }
        return places;
    }
}
