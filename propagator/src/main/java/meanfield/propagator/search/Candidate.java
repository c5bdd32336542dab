package meanfield.propagator.search;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import meanfield.core.Variates;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.TabulatedSystem;

/**
 * A small system of constant turns with H = F Fᵀ, and its random variations. Entries that are 0 stay 0, and a shared F
 * stays shared, because hypotheses tend to hold only with such structure.
 *
 * @param speed a factor on D and H, by which time is divided: it changes ‖H‖ and not Ψ
 */
record Candidate(List<Turn> turns, boolean sharedFactor, double speed) {
    private static final double LARGEST_ENTRY = 3;
    private static final double LONGEST_TURN = 8;

    record Turn(double length, Matrix d, Matrix factor) {}

    static Candidate random(RandomGenerator random) {
        int size = random.nextInt(4) == 0 ? 3 : 2;
        int rank = random.nextInt(3) == 0 ? 1 + random.nextInt(size) : 1;
        int shape = random.nextInt(4);
        boolean shared = random.nextBoolean();
        double strength = StrictMath.exp(random.nextDouble(-2, 0.7));
        List<Turn> turns = new ArrayList<>();
        for (int count = 2 + random.nextInt(3); turns.size() < count; ) {
            Matrix d = Matrix.from(
                    size,
                    size,
                    (i, j) -> (i == j || shape < 2) && random.nextInt(3) > 0 ? Variates.gaussian(random) : 0);
            double scale = shared || random.nextInt(3) > 0 ? strength : 0;
            turns.add(new Turn(
                    StrictMath.exp(random.nextDouble(-1.5, 1)),
                    shape == 0 ? d : d.symmetricPart(),
                    Matrix.from(size, rank, (i, j) -> scale * Variates.gaussian(random))));
        }
        return new Candidate(turns, shared, StrictMath.pow(10, random.nextInt(-1, 4)));
    }

    /** Returns a neighbour, whose numbers differ by about this much. */
    Candidate varied(RandomGenerator random, double step) {
        List<Turn> varied = turns.stream()
                .map(turn -> new Turn(
                        Math.min(LONGEST_TURN, turn.length * StrictMath.exp(step * Variates.gaussian(random))),
                        varied(turn.d, random, step),
                        varied(turn.factor, random, step)))
                .toList();
        return new Candidate(varied, sharedFactor, speed);
    }

    TabulatedSystem system() {
        TabulatedSystem.Builder builder = TabulatedSystem.builder();
        for (int k = 0; k < turns.size(); k++) {
            Matrix factor = turns.get(sharedFactor ? 0 : k).factor;
            builder.at(
                    startOf(k),
                    turns.get(k).d.times(speed),
                    factor.times(factor.transpose()).times(speed));
        }
        return builder.build();
    }

    double end() {
        return startOf(turns.size());
    }

    private double startOf(int turn) {
        return IntStream.range(0, turn).mapToDouble(k -> turns.get(k).length).sum() / speed;
    }

    private static Matrix varied(Matrix matrix, RandomGenerator random, double step) {
        Matrix noise = Matrix.from(matrix.rows(), matrix.columns(), (i, j) -> step * Variates.gaussian(random));
        Matrix change = matrix.equals(matrix.transpose()) ? noise.symmetricPart() : noise;
        return Matrix.from(matrix.rows(), matrix.columns(), (i, j) -> {
            double moved = matrix.get(i, j) + (0.2 + Math.abs(matrix.get(i, j))) * change.get(i, j);
            return matrix.get(i, j) == 0 ? 0 : Math.max(-LARGEST_ENTRY, Math.min(LARGEST_ENTRY, moved));
        });
    }
}
