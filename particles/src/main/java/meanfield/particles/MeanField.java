package meanfield.particles;

import java.util.List;
import meanfield.core.kernel.Points;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.pair.Potential;

/** A limit solved over an interval of time. */
interface MeanField {
    /** Returns the potential U in which the coupled neurons move. */
    Potential potential(double time);

    Comparison compare(Points network, double time);

    /** Returns the memory that it holds. */
    double bytes();

    /** Returns what a user should know when comparing it with a network of this width. */
    List<String> notes(int width);
}
