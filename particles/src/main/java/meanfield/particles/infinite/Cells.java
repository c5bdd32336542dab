package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.function.GaussRule;
import meanfield.core.kernel.Vectors;

/**
 * All starting overlaps, cut into intervals of u = artanh α whose neurons stay close to each other, in position and in
 * the integral of λ(D).
 */
final class Cells {
    private static final double SPREAD = 0.1;

    /** Where the spreads add up to more than so many cells would hold, each cell takes more. */
    private static final int WANTED = 500;

    private static final int MOST_PARTS = 8;
    private static final int MOST_ROUNDS = 30;

    /** A narrower cell, relative to its place, has edges that differ by little more than rounding. */
    private static final double NARROWEST = 1e-13;

    /** The density is resolved up to so many standard deviations. */
    private static final double DEVIATIONS = 12;

    private final Flow flow;
    private final double[] edges;

    /** Cuts the cells by their spread at these rising times. */
    Cells(Flow flow, double[] times, DoubleConsumer progress, Checkpoint checkpoint) {
        this.flow = flow;
        double[][] found = {firstEdges(flow, times)};
        int[] rounds = {0};
        checkpoint.repeatWhile(
                "cells",
                archive -> {
                    found[0] = archive.array(found[0]);
                    rounds[0] = archive.count(rounds[0]);
                },
                () -> rounds[0] < MOST_ROUNDS,
                round -> {
                    double[] finer = split(found[0], spreads(flow, found[0], times));
                    rounds[0] = finer.length == found[0].length ? MOST_ROUNDS : rounds[0] + 1;
                    found[0] = finer;
                    progress.accept(1 - StrictMath.pow(0.7, rounds[0]));
                });
        edges = found[0];
    }

    int count() {
        return edges.length - 1;
    }

    /** Returns the place at each of these fractions of the first cell, then of the next, and last the upper end. */
    double[] places(double... fractions) {
        return DoubleStream.concat(
                        IntStream.range(0, count())
                                .boxed()
                                .flatMapToDouble(cell -> Arrays.stream(fractions)
                                        .map(fraction -> edges[cell] + fraction * (edges[cell + 1] - edges[cell]))),
                        DoubleStream.of(edges[count()]))
                .toArray();
    }

    /** Returns the masses of the nodes of a rule on [0, 1], cell by cell. They add up to 1. */
    double[] masses(GaussRule rule) {
        int order = rule.nodes().length;
        double[] places = places(rule.nodes());
        double[] masses = new double[count() * order];
        Arrays.setAll(
                masses,
                node -> rule.weights()[node % order]
                        * (edges[node / order + 1] - edges[node / order])
                        * StrictMath.exp(flow.logDensity(places[node])));
        Vectors.scale(1 / Vectors.sum(masses), masses);
        return masses;
    }

    /** The outermost neurons start so near the poles that they never leave them. */
    private static double[] firstEdges(Flow flow, double[] times) {
        double fastest = 0;
        double[] own = new double[6];
        for (double time : times) {
            flow.slopes().apply(time).at(1, own, 0);
            flow.slopes().apply(time).at(-1, own, 3);
            fastest = Math.max(fastest, Math.max(-own[0], own[3]));
        }
        double pole = 20 + 2 * fastest * (times[times.length - 1] - times[0]);
        double[] upper = {0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, pole};
        DoubleStream lower = Arrays.stream(upper).skip(1).map(place -> -place);
        return flow.even()
                ? upper
                : DoubleStream.concat(lower, Arrays.stream(upper)).sorted().toArray();
    }

    /** Returns for each cell the largest difference between its edges, in the angle, ∫λ(D) and the deviations. */
    private static double[] spreads(Flow flow, double[] edges, double[] times) {
        double[] deviations = Arrays.stream(edges)
                .map(place -> Math.min(DEVIATIONS, Math.sqrt(Math.max(0, -2 * flow.logDensity(place)))))
                .toArray();
        double[] spreads = new double[edges.length - 1];
        Arrays.setAll(spreads, cell -> Math.abs(deviations[cell + 1] - deviations[cell]) / 3);
        flow.follow(edges, times[0]).sample(times, (k, state) -> {
            double[] neurons = Flow.neurons(state);
            for (int cell = 0; cell < spreads.length; cell++) {
                double growth = state[edges.length + cell + 1] - state[edges.length + cell];
                double distance = Flow.gapAfter(neurons, cell);
                spreads[cell] = Math.max(spreads[cell], Math.max(Math.abs(growth), distance));
            }
        });
        return spreads;
    }

    private static double[] split(double[] edges, double[] spreads) {
        double allowed = Math.max(SPREAD, Vectors.sum(spreads) / WANTED);
        DoubleStream.Builder finer = DoubleStream.builder();
        for (int cell = 0; cell < spreads.length; cell++) {
            double width = edges[cell + 1] - edges[cell];
            long parts = width < NARROWEST * Math.abs(edges[cell])
                    ? 1
                    : Math.max(1, Math.min(MOST_PARTS, Math.round(spreads[cell] / allowed)));
            for (int part = 0; part < parts; part++) {
                finer.add(edges[cell] + width * part / parts);
            }
        }
        return finer.add(edges[spreads.length]).build().toArray();
    }
}
