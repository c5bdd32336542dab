package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.propagator.system.LinearSystem;

/**
 * Looks for a cheap diagonal gauge with products of H and vectors alone. It writes rᵢ′ = λ(Dᵢ) − hᵢ + sᵢ, with a slack
 * sᵢ &gt; 0 and hᵢ the neuron's damping of itself. The rate is then at most 0 where the top eigenvalue κ = 1 + a of the
 * {@link Pencil} is at most 1, and what is left is to lower max rᵢ(T) under that constraint.
 *
 * <p>Each round improves two modes at each node, and raises the node's Lagrange multiplier if κ &gt; 1 or else lowers it.
 * It gives the modes' derivatives to a {@link SlackModel}, whose minimum is the next slack.
 */
final class SlackSearch {
    private static final int MODES = 2;
    private static final int WARM_UP_ROUNDS = 2;
    private static final int USUAL_ROUNDS = 20;
    private static final int MOST_ROUNDS = 100;

    /** Slacks are averaged over so many rounds. The cost is convex, so their mean is at least as good as they are. */
    private static final int AVERAGED_ROUNDS = 5;

    /** How far a Newton step may move any rᵢ at first. */
    private static final double FIRST_RADIUS = 0.7;

    /** The modes of a node take up to so many further steps in a round, while they are rough. */
    private static final int MOST_STEPS = 4;

    /** So many neurons, those that grow most, have their damping measured. It is 0 for the others. */
    private static final int MOST_PROBED = 12;

    /** A random part of this relative size in each round lets new modes in. */
    private static final double NOISE = 0.1;

    private final LinearSystem system;
    private final SlackMesh mesh;
    private final SlackModel model;
    private final double[][] damping;
    private final double[] typicalDamping;
    private final double[][] slack;
    private final double[] multipliers;
    private final double accuracy;

    /** For each node, its modes and then their corrections. */
    private final double[][][] vectors;

    private final double[][] meanSlack;
    private final double[][] bestSlack;
    private double meanCost;
    private double bestCost = Double.POSITIVE_INFINITY;
    private double radius = FIRST_RADIUS;
    private int round;
    private boolean settled;

    private SlackSearch(LinearSystem system, SlackMesh mesh, double[][] damping) {
        this.system = system;
        this.mesh = mesh;
        this.damping = damping;
        accuracy = 2 * MatrixFreeRate.accuracy(mesh.totalGrowth());
        slack = mesh.firstSlack(damping);
        typicalDamping = Stream.of(mesh.atNodes(damping))
                .mapToDouble(row -> Vectors.sum(row) / Math.min(MOST_PROBED, row.length))
                .toArray();
        model = new SlackModel(mesh, damping, slack, accuracy);
        meanSlack = new double[mesh.knots()][mesh.width()];
        bestSlack = new double[mesh.knots()][mesh.width()];
        multipliers = new double[mesh.size()];
        vectors = new double[mesh.size()][2 * MODES][system.size()];
    }

    static Gauge find(LinearSystem system, Samples localRates, DoubleConsumer progress, Checkpoint checkpoint) {
        SlackMesh mesh = new SlackMesh(localRates);
        Memory.require(2.0 * MODES * Double.BYTES * mesh.size() * system.size(), "the search for a gauge");
        double[][] damping = checkpoint.remember("damping", unused -> damping(system, mesh));
        SlackSearch search = new SlackSearch(system, mesh, damping);
        checkpoint.repeatWhile("rounds", search::transfer, () -> !search.settled, unused -> {
            search.improve();
            progress.accept(1 - Math.exp(-search.round / (double) USUAL_ROUNDS));
        });
        return mesh.gauge(mesh.atNodes(difference(search.bestSlack, damping)));
    }

    private void transfer(Archive archive) {
        model.transfer(archive);
        Stream.concat(Stream.of(slack, meanSlack, bestSlack), Stream.of(vectors))
                .forEach(archive::fill);
        archive.fill(multipliers);
        meanCost = archive.number(meanCost);
        bestCost = archive.number(bestCost);
        radius = archive.number(radius);
        round = archive.count(round);
        settled = archive.flag(settled);
    }

    private void improve() {
        double[][] added = mesh.atNodes(difference(slack, damping));
        double[][] moved = mesh.atNodes(damping);
        double[][] r = mesh.values(added);
        double[][] bySlope = new double[mesh.size()][mesh.width()];
        double[][] byValue = new double[mesh.size()][mesh.width()];
        double[] excess = new double[mesh.size()];
        Parallel.forEach(mesh.size(), Double.MAX_VALUE, node -> {
            double[] slope = Vectors.sum(new double[][] {mesh.localRates(node), added[node]});
            var matrix = new GaugedMatrix(system, mesh.node(node).inside(), r[node], slope, moved[node]);
            List<Pencil.Mode> modes = improvedModes(matrix, node);
            Pencil.Mode top = modes.get(0);
            excess[node] = mesh.weight(node) * Math.max(0, top.value) / Vectors.dot(top.vector, top.vector);
            if (round >= WARM_UP_ROUNDS) {
                weigh(modes, node, bySlope[node], byValue[node]);
            }
        });
        meanCost += (Range.of(r[r.length - 1]).greatest() + 2 * Vectors.sum(excess)) / AVERAGED_ROUNDS;
        for (int knot = 0; knot < mesh.knots(); knot++) {
            Vectors.addScaled(1.0 / AVERAGED_ROUNDS, slack[knot], meanSlack[knot]);
        }
        if (round >= WARM_UP_ROUNDS) {
            model.learn(slack, bySlope, byValue, round == WARM_UP_ROUNDS);
            model.minimise(slack, radius);
        }
        if (++round % AVERAGED_ROUNDS == 0) {
            review();
        }
    }

    /** Keeps the mean slack of the last rounds if they were the best so far. If not, goes back and takes shorter steps. */
    private void review() {
        // The modes of the first rounds are too rough to estimate a cost.
        double gain = round <= 2 * AVERAGED_ROUNDS ? Double.POSITIVE_INFINITY : bestCost - meanCost;
        if (gain > 0) {
            bestCost = meanCost;
            Arrays.setAll(bestSlack, knot -> meanSlack[knot].clone());
        } else {
            Arrays.setAll(slack, knot -> bestSlack[knot].clone());
            radius /= 3;
        }
        settled = round >= MOST_ROUNDS || Math.abs(gain) < accuracy || radius < accuracy / 100;
        meanCost = 0;
        Stream.of(meanSlack).forEach(row -> Arrays.fill(row, 0));
    }

    private List<Pencil.Mode> improvedModes(GaugedMatrix matrix, int node) {
        Random random = new Random((long) round * mesh.size() + node);
        // Against a slack far below the damping, H would give the pencil a long negative tail that slows the iteration.
        Pencil pencil = new Pencil(matrix, typicalDamping[node]);
        double[][] own = vectors[node];
        if (round == 0) {
            Arrays.setAll(own, unused -> pencil.randomVector(random));
        }
        double[] noise = pencil.randomVector(random);
        Vectors.normalise(noise);
        Vectors.normalise(own[own.length - 1]);
        Vectors.addScaled(NOISE, noise, own[own.length - 1]);
        pencil.extend(List.of(own));
        List<Pencil.Mode> modes = pencil.modes(0, MODES);
        for (int step = 0; step < MOST_STEPS && modes.stream().anyMatch(SlackSearch::isRough); step++) {
            pencil.extend(modes.stream().map(mode -> mode.correction).toList());
            modes = pencil.modes(0, MODES);
        }
        for (int rank = 0; rank < modes.size(); rank++) {
            own[rank] = modes.get(rank).vector;
            own[MODES + rank] = modes.get(rank).correction;
        }
        return modes;
    }

    private static boolean isRough(Pencil.Mode mode) {
        return mode.residual > 0.3 * Math.max(1, 1 + mode.value);
    }

    /**
     * Updates the node's multiplier, and sets the derivatives of that multiple of κ, smoothed over the modes. The
     * derivatives by the slopes add up to at most 1 at the optimum, since a common slack costs that much in r(T).
     */
    private void weigh(List<Pencil.Mode> modes, int node, double[] bySlope, double[] byValue) {
        double top = Math.max(0.25, 1 + modes.get(0).value);
        double[] shares = modes.stream()
                .mapToDouble(mode -> StrictMath.pow(Math.max(1e-3, 1 + mode.value) / top, 4))
                .toArray();
        Vectors.scale(1 / Vectors.sum(shares), shares);
        for (int rank = 0; rank < modes.size(); rank++) {
            modes.get(rank).addDerivatives(top * shares[rank], bySlope, shares[rank], byValue);
        }
        double total = Vectors.sum(bySlope);
        double next = (round == WARM_UP_ROUNDS ? 0.2 / total : multipliers[node])
                * StrictMath.pow(Math.min(top, 4), top > 1 ? 1.5 : 0.5);
        multipliers[node] = Math.max(0.02 / total, Math.min(2 / total, next));
        Vectors.scale(multipliers[node], bySlope);
        Vectors.scale(multipliers[node], byValue);
    }

    /** Returns hᵢ = uᵀHu for the top eigenvector u of Dᵢ, at each knot. */
    private static double[][] damping(LinearSystem system, SlackMesh mesh) {
        double[] growth = mesh.totalGrowth();
        int[] probed = IntStream.range(0, mesh.width())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -growth[i]))
                .limit(MOST_PROBED)
                .mapToInt(Integer::intValue)
                .toArray();
        double[][] damping = new double[mesh.knots()][mesh.width()];
        Parallel.forEach(mesh.knots(), Double.MAX_VALUE, knot -> {
            double time = mesh.node(mesh.nodeOf(knot)).inside();
            var local = Splitting.of(system, time).local();
            List<double[]> probes = new ArrayList<>();
            for (int i : probed) {
                double[] probe = new double[system.size()];
                double[] top = local.slice(i, i + 1).topEigenvectors(1, 1).get(0);
                System.arraycopy(top, 0, probe, i * top.length, top.length);
                probes.add(probe);
            }
            double[][] images = system.h(time).applyToEach(probes.toArray(double[][]::new));
            for (int k = 0; k < probed.length; k++) {
                damping[knot][probed[k]] = Vectors.dot(probes.get(k), images[k]);
            }
        });
        return damping;
    }

    static double[][] difference(double[][] first, double[][] second) {
        double[][] difference = new double[first.length][];
        Arrays.setAll(difference, k -> Vectors.combination(new double[] {1, -1}, new double[][] {first[k], second[k]}));
        return difference;
    }
}
