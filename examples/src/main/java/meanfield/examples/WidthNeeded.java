package meanfield.examples;

import java.util.Locale;
import meanfield.particles.InfiniteWidth;
import meanfield.particles.Model;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;

/** Finds how wide a network must be to stay near its limit, without training one. */
public final class WidthNeeded {
    private WidthNeeded() {}

    public static void main(String[] args) {
        Model model = new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(8));
        InfiniteWidth limit = InfiniteWidth.run(model, TimeGrid.until(2, 8));
        double width = limit.widthForCouplingError(0.01);
        System.out.printf(Locale.ROOT, "About %,.0f neurons keep the coupling error within 0.01 until t = 2.%n", width);
    }
}
