package meanfield.flow.law;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import meanfield.core.Variates;
import meanfield.core.kernel.Vectors;

/**
 * The density ∝ exp(-|y|²/2 - V(y)), where V is a sum of ridges.
 *
 * <p>Without V the posterior is N(m, s² I), with m = a x / (a² + σ²) and s² = σ² / (a² + σ²). Integration by parts
 * gives what V changes: E[Y] = m - s² E[∇V] and Cov(Y) = s² I - s⁴ (E[∇²V] - Cov ∇V). Those expectations are summed
 * in the span of the directions, and apart for groups of ridges that are orthogonal to each other.
 */
public final class Ridges implements Target {
    /** The most quadrature nodes that one posterior may need. */
    public static final double MAX_NODES = 2e8;

    private static final double FINE = 1e-11;
    private static final double LOOSE = 1e-5;

    /** Up to this many nodes, a looser rule saves too little. */
    private static final double FEW_NODES = 1000;

    /** A node takes a few transcendental functions, which cost about this many terms of a sum. */
    private static final double TERMS_PER_NODE = 30;

    private final double accuracy;
    private final List<Ridge> ridges;
    private final List<RidgeGroup> groups;
    private final List<RidgeSampler> samplers;
    private final double nodeCount;

    /** Takes at least one ridge; their directions have one length, which is the dimension. */
    public Ridges(List<Ridge> ridges) {
        this(ridges, FINE);
    }

    private Ridges(List<Ridge> ridges, double accuracy) {
        this.accuracy = accuracy;
        if (ridges.isEmpty()) {
            throw new IllegalArgumentException("ridges is empty; give at least one");
        }
        this.ridges = List.copyOf(ridges);
        for (int k = 0; k < ridges.size(); k++) {
            Moments.checkedCopy("the direction of ridge " + (k + 1), ridges.get(k).direction, dimension());
        }
        groups = orthogonalGroups(this.ridges);
        double[] origin = new double[dimension()];
        nodeCount = groups.stream()
                .mapToDouble(group -> new RidgeQuadrature(group, group.phasesAt(origin), 1, accuracy).nodeCount())
                .sum();
        if (nodeCount > MAX_NODES) {
            throw new IllegalArgumentException(("these ridges need about %.0e quadrature nodes at each point, and the"
                            + " limit is %.0e; use fewer coupled directions, shorter ones or smaller amplitudes")
                    .formatted(nodeCount, MAX_NODES));
        }
        samplers = groups.stream().map(RidgeSampler::new).toList();
    }

    /** Returns the target with these ridges. */
    public static Ridges of(Ridge... ridges) {
        return new Ridges(List.of(ridges));
    }

    private static List<RidgeGroup> orthogonalGroups(List<Ridge> ridges) {
        List<Ridge> left = new ArrayList<>(ridges);
        left.removeIf(ridge -> ridge.amplitude == 0 || Vectors.dot(ridge.direction, ridge.direction) == 0);
        List<RidgeGroup> groups = new ArrayList<>();
        while (!left.isEmpty()) {
            List<Ridge> members = new ArrayList<>(List.of(left.remove(0)));
            for (int k = 0; k < members.size(); k++) {
                double[] direction = members.get(k).direction;
                left.removeIf(other -> overlap(direction, other.direction) && members.add(other));
            }
            groups.add(new RidgeGroup(members));
        }
        return groups;
    }

    private static boolean overlap(double[] u, double[] v) {
        return Math.abs(Vectors.dot(u, v)) > RidgeGroup.ROUNDING * Vectors.norm(u) * Vectors.norm(v);
    }

    /**
     * Returns the constant C of Proposition 3.6, which bounds every entry of every posterior covariance: e^{4L}, with
     * L the sum of the cosines' absolute amplitudes. It is 1 for class (12). Empty if a logcosh is concave.
     */
    public OptionalDouble covarianceBound() {
        if (ridges.stream().anyMatch(Ridge::isConcave)) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(Math.exp(4
                * ridges.stream()
                        .filter(ridge -> ridge.shape == Ridge.Shape.COS)
                        .mapToDouble(ridge -> Math.abs(ridge.amplitude))
                        .sum()));
    }

    @Override
    public int dimension() {
        return ridges.get(0).direction.length;
    }

    @Override
    public double[] draw(RandomGenerator random) {
        double[] y = new double[dimension()];
        Arrays.setAll(y, axis -> Variates.gaussian(random));
        samplers.forEach(sampler -> sampler.drawInto(y, random));
        return y;
    }

    @Override
    public Reach reach() {
        return new Reach(Reach.USUAL_RADIUS, dimension(), axis -> -furthest(axis), this::furthest);
    }

    /** Without V a path ends where it starts, and the ridges move that end. */
    private double furthest(int axis) {
        return Reach.USUAL_RADIUS
                + ridges.stream().mapToDouble(ridge -> ridge.largestMove(axis)).sum();
    }

    @Override
    public double termsPerPosterior() {
        return TERMS_PER_NODE * nodeCount + dimension();
    }

    @Override
    public Target loosened() {
        return nodeCount > FEW_NODES ? new Ridges(ridges, LOOSE) : this;
    }

    @Override
    public double accuracy() {
        return accuracy;
    }

    @Override
    public Posterior posterior(double signal, double noise, double[] x) {
        double total = signal * signal + noise * noise;
        double gain = signal / total;
        double variance = noise * noise / total;
        double[] centre = new double[x.length];
        Vectors.addScaled(gain, x, centre);
        double[] force = new double[x.length];
        double[][] stiffness = new double[x.length][x.length];
        for (RidgeGroup group : groups) {
            new RidgeQuadrature(group, group.phasesAt(centre), Math.sqrt(variance), accuracy).addTo(force, stiffness);
        }
        double[] mean = centre;
        Vectors.addScaled(-variance, force, mean);
        double[] score = new double[x.length];
        Arrays.setAll(score, axis -> -x[axis] / total - gain * force[axis]);
        return new FirstMoments(mean, score) {
            @Override
            public double[][] covariance() {
                return Moments.affine(-variance * variance, stiffness, variance);
            }

            @Override
            public double[][] curvature() {
                return Moments.affine(-gain * gain, stiffness, -1 / total);
            }
        };
    }
}
