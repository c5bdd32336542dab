package meanfield.particles.assumptions;

import meanfield.core.linear.LinearOperator;

/** The product of two square operators of one size, of which the right one acts first. */
record Product(LinearOperator left, LinearOperator right) implements LinearOperator {
    @Override
    public int rows() {
        return left.rows();
    }

    @Override
    public int columns() {
        return right.columns();
    }

    @Override
    public void apply(double[] vectors, double[] images, int count) {
        double[] between = new double[count * rows()];
        right.apply(vectors, between, count);
        left.apply(between, images, count);
    }

    @Override
    public Product transpose() {
        return new Product(right.transpose(), left.transpose());
    }
}
