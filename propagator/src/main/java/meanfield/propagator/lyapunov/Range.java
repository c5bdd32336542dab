package meanfield.propagator.lyapunov;

/** The least and the greatest of some numbers. A stream would take several times as long on a gauge's short rows. */
record Range(double least, double greatest) {
    static Range of(double[] values) {
        double least = values[0];
        double greatest = values[0];
        for (double value : values) {
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        return new Range(least, greatest);
    }

    double centre() {
        return 0.5 * (least + greatest);
    }

    double length() {
        return greatest - least;
    }
}
