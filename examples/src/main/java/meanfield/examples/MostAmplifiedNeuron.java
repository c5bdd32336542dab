package meanfield.examples;

import java.util.Comparator;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Singular;
import meanfield.particles.Coupling;
import meanfield.particles.Linearisation;
import meanfield.particles.Model;
import meanfield.particles.Simulation;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;

/** The top singular vector of Ψ sits on one neuron: the one that is escaping towards the teacher just then. */
public final class MostAmplifiedNeuron {
    private MostAmplifiedNeuron() {}

    public static void main(String[] arguments) {
        Model model = new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(8));
        Coupling run = Simulation.of(model).width(64).time(TimeGrid.until(6, 3)).run();
        Linearisation system = run.linearisation();

        System.out.println("   t  norm of Psi  neuron  its share  its overlap");
        for (double time : new double[] {2, 4, 6}) {
            Singular top = run.propagators().psi(time, 0).topSingular(1).get(0);
            Matrix push = system.toTangents(0, top.right());
            int neuron = IntStream.range(0, push.rows())
                    .boxed()
                    .max(Comparator.comparingDouble(i -> Vectors.norm(push.row(i))))
                    .orElseThrow();
            double share = Math.pow(Vectors.norm(push.row(neuron)), 2);
            double overlap = system.neurons(time).get(neuron, 0);
            System.out.printf("%4.1f  %11.2f  %6d  %9.2f  %11.2f%n", time, top.value(), neuron, share, overlap);
        }
    }
}
