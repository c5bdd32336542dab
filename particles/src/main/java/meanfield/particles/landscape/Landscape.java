package meanfield.particles.landscape;

import java.util.List;
import meanfield.core.kernel.Points;
import meanfield.particles.pair.Potential;

/** L(ρ) = E (f_ρ(x) − y)² and its derivatives, where ρ is the empirical measure of a set of neurons. */
public interface Landscape {
    double loss(Points neurons);

    /** Returns both losses and the distance between the functions, which share most of their work. */
    Comparison compare(Points network, Points limit);

    /** Returns the same from the {@link Potential#summary} of the limit's potential. */
    Comparison compare(Points network, double[] summary);

    /** Returns U_ρ(w) = E (y − f_ρ(x)) σ(w·x). A neuron climbs it at a speed proportional to its output weight. */
    Potential potential(Points neurons);

    /** Returns the same from its {@link Potential#summary}. */
    Potential potential(double[] summary);

    /** Returns, for each field u of one vector a neuron, the field Σ_j a_i a_j ∇_w∇_v K(w_i, w_j) u_j. */
    List<Points> crossHessian(Points neurons, List<Points> fields);
}
