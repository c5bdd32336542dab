package meanfield.propagator.system;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SymmetricOperator;

/**
 * H at one time, with a factor F of few columns such that H = F Fᵀ if it has one. The columns need be neither orthogonal
 * nor independent. Bounds then work in the rank of H, and never form H itself.
 */
public final class Interaction implements SymmetricOperator {
    private final LinearOperator operator;
    private final Supplier<Optional<Matrix>> factor;

    private Interaction(LinearOperator operator, Supplier<Optional<Matrix>> factor) {
        this.operator = operator;
        this.factor = factor;
    }

    /** Returns F Fᵀ, which is applied through F. */
    public static Interaction ofFactor(Matrix factor) {
        int size = factor.rows();
        Matrix transposed = factor.transpose();
        SymmetricOperator product = SymmetricOperator.of(size, (vectors, images, count) -> {
            Matrix given = Matrix.wrap(count, size, Arrays.copyOf(vectors, count * size));
            double[] products = given.times(factor).times(transposed).data();
            System.arraycopy(products, 0, images, 0, products.length);
        });
        return new Interaction(product, () -> Optional.of(factor));
    }

    /** Returns a symmetric operator or matrix with a factor that is made only when a bound asks for it. */
    public static Interaction of(LinearOperator operator, Supplier<Optional<Matrix>> factor) {
        return new Interaction(operator, factor);
    }

    public Optional<Matrix> factor() {
        return factor.get();
    }

    @Override
    public int size() {
        return operator.rows();
    }

    @Override
    public void apply(double[] vectors, double[] images, int count) {
        operator.apply(vectors, images, count);
    }

    @Override
    public Matrix toMatrix() {
        return operator.toMatrix();
    }
}
