package meanfield.particles;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import org.junit.jupiter.api.Named;

/** Seeded random models that between them take every path through the kernels. */
final class Models {
    static final Activation CUBIC = Activation.hermite(0.2, 0.5, 0.7, 0.4);
    private static final List<Activation> ACTIVATIONS =
            List.of(CUBIC, Activation.relu(), Activation.erf(), Activation.tanh(), Activation.softplus());

    private Models() {}

    /** Each activation in each space: with a teacher like it, a long teacher unlike it, and samples. */
    static Stream<Named<Model>> all() {
        List<Named<Model>> models = new ArrayList<>();
        for (int k = 0; k < ACTIVATIONS.size(); k++) {
            for (Space space : Space.values()) {
                int seed = models.size();
                int dimension = 3 + seed % 4;
                Activation activation = ACTIVATIONS.get(k);
                Matrix rows = new Model(Space.SPHERE, CUBIC, Teacher.singleIndex(dimension)).draw(2, seed);
                Map<String, Data> data = new LinkedHashMap<>();
                data.put("teacher", Teacher.of(rows));
                data.put(
                        "misspecified",
                        Teacher.of(rows.times(1.3))
                                .withWeights(0.8, -0.3)
                                .withActivation(ACTIVATIONS.get((k + 3) % 5)));
                if (activation.isSmooth()) {
                    data.put("samples", samples(seed, 90, dimension));
                }
                data.forEach((name, each) -> models.add(
                        Named.of(activation + ", " + space + ", " + name, new Model(space, activation, each))));
            }
        }
        return models.stream();
    }

    static Samples samples(int seed, int rows, int dimension) {
        Matrix inputs = gaussian(seed, rows, dimension);
        return Samples.of(
                inputs,
                IntStream.range(0, rows)
                        .mapToDouble(i -> Math.sin(inputs.get(i, 0) + inputs.get(i, 1)))
                        .toArray());
    }

    static Matrix gaussian(int seed, int rows, int columns) {
        Random random = new Random(seed * 7919L + 1);
        return Matrix.from(rows, columns, (i, j) -> random.nextGaussian());
    }
}
