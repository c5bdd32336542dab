package meanfield.particles.exact;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Polynomial;
import meanfield.particles.activation.Activation;

/** The changes of sign of the overlaps that leave the limit as it is, so that nodes are needed on one side only. */
enum Symmetry {
    NONE,

    /** All overlaps together. With an even activation, a neuron and its opposite are the same function. */
    OPPOSITES,

    /**
     * Each overlap alone, for an even polynomial and a teacher whose neurons are orthogonal. A mirror image is another
     * function, so the nodes act through their even {@link Moments} only.
     */
    MIRRORS;

    /** Takes the kernel's series, if it has one, and the teacher's reduced neurons. */
    static Symmetry of(Activation activation, Optional<Polynomial> series, Points teacher) {
        if (series.filter(Symmetry::isEven).isEmpty()) {
            return NONE;
        }
        boolean onAxes = IntStream.range(0, teacher.count()).allMatch(i -> isOnAnAxis(teacher, i));
        return onAxes && activation.degree().isPresent() ? MIRRORS : OPPOSITES;
    }

    private static boolean isEven(Polynomial kernel) {
        return IntStream.rangeClosed(0, kernel.degree()).allMatch(k -> k % 2 == 0 || kernel.coefficient(k) == 0);
    }

    private static boolean isOnAnAxis(Points points, int index) {
        double rounding = 1e-14 * points.length(index);
        return Arrays.stream(points.data(), points.offset(index), points.offset(index) + points.dimension())
                        .filter(entry -> Math.abs(entry) > rounding)
                        .count()
                <= 1;
    }
}
