package meanfield.particles.activation;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.function.Integral;

/** Looks over one of σ, σ′ and σ″, cell by cell from −16 to 16, for jumps and for a derivative that is not its own. */
final class Inspection {
    private static final List<String> ORDERS = List.of("the value", "the derivative", "the second derivative");
    private static final int CELLS = 1024;
    private static final double CELL = 1.0 / 32;
    private static final int HALVINGS = 32;

    /** A jump or a mismatch below this, relative to the size of the function, counts as rounding. */
    private static final double NOTICED = 1e-6;

    private final String name;
    private final int order;
    private final DoubleUnaryOperator function;
    private final double typicalSize;

    private Inspection(String name, int order, DoubleUnaryOperator function) {
        this.name = name;
        this.order = order;
        this.function = function;
        typicalSize = IntStream.rangeClosed(3 * CELLS / 8, 5 * CELLS / 8)
                .mapToDouble(cell -> Math.abs(at(edge(cell))))
                .max()
                .orElseThrow();
    }

    /** Says why σ has no continuous second derivative, if it has none. Throws if it jumps or a derivative is wrong. */
    static Optional<String> roughness(String name, List<DoubleUnaryOperator> derivatives) {
        for (int order = 0; order < derivatives.size(); order++) {
            Inspection inspection = new Inspection(name, order, derivatives.get(order));
            OptionalDouble jump = inspection.firstJump();
            if (jump.isPresent()) {
                String place = String.format(Locale.ROOT, " jumps at x = %.4f", jump.getAsDouble());
                if (order == 0) {
                    throw new IllegalArgumentException(name + place + ", and an activation must be continuous");
                }
                return Optional.of(ORDERS.get(order) + " of " + name + place);
            }
            if (order + 1 < derivatives.size()) {
                inspection.requireDerivative(new Inspection(name, order + 1, derivatives.get(order + 1)));
            }
        }
        return derivatives.size() > 2 ? Optional.empty() : Optional.of(name + " was given no second derivative");
    }

    static String notFinite(String name, int order, double x, double value) {
        return String.format(
                Locale.ROOT,
                "%s of %s is %s at x = %.4g; write it in a form that stays finite",
                ORDERS.get(order),
                name,
                value,
                x);
    }

    /** The edges are shifted off the round numbers, where kinks lie. */
    private static double edge(int cell) {
        return (cell - 0.5 * CELLS + 1 / Math.PI) * CELL;
    }

    /** A jump keeps its second difference as a cell is halved towards it, and a continuous function does not. */
    private OptionalDouble firstJump() {
        for (int cell = 0; cell < CELLS; cell++) {
            double from = edge(cell);
            double length = CELL;
            for (int halving = 0; halving < HALVINGS; halving++) {
                length /= 2;
                from += bend(from + length, length) > bend(from, length) ? length : 0;
            }
            if (bend(from, length) > NOTICED * size(cell)) {
                return OptionalDouble.of(from + length);
            }
        }
        return OptionalDouble.empty();
    }

    private void requireDerivative(Inspection derivative) {
        for (int cell = 0; cell < CELLS; cell++) {
            double from = edge(cell);
            double to = edge(cell + 1);
            double rise = at(to) - at(from);
            double size = size(cell) + derivative.size(cell) * CELL;
            double given =
                    Integral.of(derivative::at, from, to, NOTICED / 100, size).valueTo(to);
            if (Math.abs(given - rise) > NOTICED * size) {
                throw new IllegalArgumentException(String.format(
                        Locale.ROOT,
                        "%s of %s is wrong: near x = %.2f it gives %.6g, but the slope of %s there is %.6g",
                        ORDERS.get(order + 1),
                        name,
                        from + CELL / 2,
                        given / CELL,
                        ORDERS.get(order),
                        rise / CELL));
            }
        }
    }

    private double bend(double from, double length) {
        return Math.abs(at(from) - 2 * at(from + length / 2) + at(from + length));
    }

    private double size(int cell) {
        return typicalSize + Math.abs(at(edge(cell))) + Math.abs(at(edge(cell + 1)));
    }

    private double at(double x) {
        double value = function.applyAsDouble(x);
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException(notFinite(name, order, x, value));
        }
        return value;
    }
}
