package meanfield.propagator;

import java.util.Random;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Interpolation;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.TabulatedSystem;

/** A random small system on [0, end], in which the shapes and sizes of D and H vary from seed to seed. */
record AwkwardSystem(LinearSystem system, double end) {
    private static final double[] STRENGTHS = {0, 1e-9, 1e-3, 0.3, 1, 1, 3, 100, 1e6};

    static AwkwardSystem of(int seed) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        int size = 1 + random.nextInt(4);
        int shapeOfD = random.nextInt(3);
        int shapeOfH = random.nextInt(5);
        double speed = Math.pow(10, 3 * (random.nextInt(3) - 1));
        double rate = speed * Math.pow(5, random.nextInt(3) - 2);
        double strength = speed * STRENGTHS[random.nextInt(STRENGTHS.length)];
        var builder = TabulatedSystem.builder()
                .interpolation(random.nextInt(3) == 0 ? Interpolation.LINEAR : Interpolation.CONSTANT);
        Matrix shared = Matrix.from(size, 1 + random.nextInt(size), (i, j) -> random.nextGaussian());
        double time = 0;
        for (int entry = random.nextInt(4); entry >= 0; entry--) {
            Matrix d = Matrix.from(size, size, (i, j) -> i == j || shapeOfD > 0 ? rate * random.nextGaussian() : 0);
            Matrix factor = switch (shapeOfH) {
                case 0 -> shared;
                case 1 -> shared.times(random.nextInt(3));
                case 2 -> Matrix.from(size, size + 1, (i, j) -> random.nextGaussian());
                case 3 -> Matrix.from(size, size, (i, j) -> i == j ? random.nextInt(3) : 0);
                default -> Matrix.from(size, 1 + random.nextInt(size), (i, j) -> random.nextGaussian());
            };
            builder.at(
                    time,
                    shapeOfD == 1 ? d.symmetricPart() : d,
                    factor.times(factor.transpose()).times(strength / size));
            time += (0.1 + 2 * random.nextDouble()) / speed;
        }
        boolean periodic = random.nextInt(4) == 0;
        return new AwkwardSystem(
                periodic ? builder.period(time).build() : builder.build(), periodic ? 2.6 * time : time);
    }
}
