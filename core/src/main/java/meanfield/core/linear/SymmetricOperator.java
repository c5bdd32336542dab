package meanfield.core.linear;

/** An operator that is its own transpose. */
public interface SymmetricOperator extends LinearOperator {
    int size();

    @Override
    default int rows() {
        return size();
    }

    @Override
    default int columns() {
        return size();
    }

    @Override
    default LinearOperator transpose() {
        return this;
    }

    /** Returns the operator of this size that applies the action, which must be symmetric. */
    static SymmetricOperator of(int size, Action action) {
        return new SymmetricOperator() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public void apply(double[] vectors, double[] images, int count) {
                action.apply(vectors, images, count);
            }
        };
    }

    /** The body of {@link LinearOperator#apply(double[], double[], int)}. */
    @FunctionalInterface
    interface Action {
        void apply(double[] vectors, double[] images, int count);
    }
}
