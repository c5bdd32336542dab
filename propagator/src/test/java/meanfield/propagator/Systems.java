package meanfield.propagator;

import java.lang.reflect.Proxy;
import java.util.Random;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Interpolation;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.TabulatedSystem;

/** Systems for tests. */
final class Systems {
    private Systems() {}

    static Matrix square(double... entries) {
        int size = (int) Math.sqrt(entries.length);
        return Matrix.wrap(size, size, entries);
    }

    /** Returns a system with blocks of size 2 that are not symmetric, and H of rank 2. Odd seeds change linearly. */
    static LinearSystem random(int seed, int size) {
        Random random = new Random(seed * 7919L);
        var builder =
                TabulatedSystem.builder().interpolation(seed % 2 == 0 ? Interpolation.CONSTANT : Interpolation.LINEAR);
        for (double time = 0; time < 3; time += 0.2 + random.nextDouble()) {
            Matrix factor = Matrix.from(size, 2, (i, j) -> random.nextGaussian() / Math.sqrt(size));
            Matrix d = Matrix.from(size, size, (i, j) -> i / 2 == j / 2 ? random.nextGaussian() : 0);
            builder.at(time, d, factor.times(factor.transpose()));
        }
        return builder.build();
    }

    /** Returns the same system, made to take the dense or the matrix-free path. */
    static LinearSystem storedOrNot(LinearSystem system, boolean stored) {
        return (LinearSystem) Proxy.newProxyInstance(
                Systems.class.getClassLoader(),
                new Class<?>[] {LinearSystem.class},
                (proxy, method, arguments) ->
                        method.getName().equals("isStored") ? stored : method.invoke(system, arguments));
    }
}
