package meanfield.examples;

import meanfield.propagator.Analysis;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.system.DraftExamples;

/**
 * Section 2.3 of the draft beside measurement. It claims that the condition of Corollary 5 is at most eT/d, that the
 * bound is then e(1 + 3T) up to T = 2d/e, and that two such bounds give 37d² at T = d. The argument is the largest d.
 */
public final class RelayClaims {
    private RelayClaims() {}

    public static void main(String[] arguments) {
        int largest = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 1024;
        System.out.println("Logarithms of norms and bounds");
        System.out.println("    d      T   truth  gronwall   cor5_2  claimed   condition  claimed  holds for");
        for (int dimension = 16; dimension <= largest; dimension *= 4) {
            double end = Math.floor(2 * dimension / Math.E);
            print(dimension, end, 1 + Math.log(1 + 3 * end));
            print(dimension, dimension, Math.log(37.0 * dimension * dimension));
        }
    }

    private static void print(int dimension, double end, double claimed) {
        AnalysisResult result =
                Analysis.of(Bounds.GRONWALL, Bounds.COR5_2).run(DraftExamples.relay(dimension), TimeGrid.until(end, 1));
        BoundResult[] bounds = result.bounds().values().toArray(BoundResult[]::new);
        System.out.printf(
                "%5d %6.0f %7.3f %9.1f %8.3f %8.3f %11.3f %8.3f %10.1f%n",
                dimension,
                end,
                result.norms().orElseThrow().logPsi()[1],
                bounds[0].logBound().orElseThrow(),
                bounds[1].logBound().orElseThrow(),
                claimed,
                bounds[1].condition().orElseThrow(),
                Math.E * end / dimension,
                bounds[1].conditionOverTime().orElseThrow().longestInterval().length());
    }
}
