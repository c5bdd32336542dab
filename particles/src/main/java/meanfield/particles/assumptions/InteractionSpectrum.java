package meanfield.particles.assumptions;

import java.util.ArrayList;
import java.util.List;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.Progress;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.OperatorFamily;
import meanfield.core.linear.Singular;
import meanfield.core.linear.SubspaceSearch;
import meanfield.particles.Coupling;
import meanfield.particles.Linearisation;
import meanfield.propagator.matrixfree.Accuracies;

/** The top of the spectrum of H at each output time, and over how many neurons its top eigenvector v is spread. */
public final class InteractionSpectrum {
    public static final int MOST_EIGENVALUES = 64;

    /** By rank, and then by time. */
    private final double[][] eigenvalues;

    private final double[] participation;
    private final double[] coherence;

    private InteractionSpectrum(int count, int outputs) {
        eigenvalues = new double[count][outputs];
        participation = new double[outputs];
        coherence = new double[outputs];
    }

    /** Finds so many of the largest eigenvalues, without storing H. */
    public static InteractionSpectrum of(Coupling run, int count, Progress progress) {
        Linearisation system = run.linearisation();
        int most = Math.min(MOST_EIGENVALUES, system.size());
        Checks.require(
                count >= 1 && count <= most, "the number of eigenvalues must be from 1 to " + most + ", not " + count);
        requireRoom(system.size(), count);
        double tolerance = Accuracies.ofSolves(run.grid().tolerance());
        double[] times = run.times();
        InteractionSpectrum spectrum = new InteractionSpectrum(count, times.length);
        List<double[]> guesses = new ArrayList<>();
        State state = State.of(spectrum.eigenvalues)
                .and(State.of(spectrum.participation, spectrum.coherence))
                .and(archive -> archive.list(guesses));
        progress.checkpoint().repeat("spectrum", times.length, state, (k, round) -> {
            // H is positive semidefinite, so its singular values are its eigenvalues.
            List<Singular> top = SubspaceSearch.topSingular(
                            OperatorFamily.of(system.h(times[k])), count, guesses, tolerance, fraction -> {}, round)
                    .get(0);
            spectrum.see(k, top, system.blockSize());
            guesses.clear();
            top.forEach(each -> guesses.add(each.right()));
            progress.report("spectrum", run.grid().fraction(times[k]));
        });
        return spectrum;
    }

    /** Throws now, and not after a long run, if the search would not fit in memory. */
    public static void requireRoom(double unknowns, int count) {
        Memory.require(SubspaceSearch.vectorsHeld(1, count) * unknowns * Double.BYTES, "the spectrum of H");
    }

    public int count() {
        return eigenvalues.length;
    }

    /** Returns one eigenvalue over time; rank 0 is the largest. */
    public double[] eigenvalue(int rank) {
        return eigenvalues[rank].clone();
    }

    /** Returns 1/(m Σ_i ‖v_i‖⁴), the share of neurons that carry v: 1 if all do alike, and 1/m if one does. */
    public double[] participation() {
        return participation.clone();
    }

    /** Returns m max_i ‖v_i‖²: 1 if all neurons carry v alike, and m if one does. */
    public double[] coherence() {
        return coherence.clone();
    }

    private void see(int output, List<Singular> top, int blockSize) {
        for (int rank = 0; rank < eigenvalues.length; rank++) {
            eigenvalues[rank][output] = top.get(rank).value();
        }
        double[] shares = SumNorm.blockLengths(top.get(0).right(), blockSize);
        Vectors.multiply(shares, shares, shares, shares.length);
        participation[output] = 1 / (shares.length * Vectors.dot(shares, shares));
        coherence[output] = shares.length * Vectors.largest(shares);
    }
}
