package meanfield.experiments.network;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.experiments.table.Csv;
import meanfield.particles.Coupling;
import meanfield.particles.Model;
import meanfield.particles.Overlaps;
import meanfield.particles.Space;
import meanfield.particles.assumptions.Convexity;
import meanfield.particles.assumptions.Incoherence;
import meanfield.particles.assumptions.InteractionSpectrum;
import meanfield.particles.assumptions.Stability;
import meanfield.propagator.TimeGrid;

/**
 * The table {@code [measure]}: the series that are computed only when asked for.
 *
 * @param eigenvalues how many of H to find, which may be none
 */
record Measures(List<String> wanted, double radius, int starts, int eigenvalues) {
    static final Keys KEYS = Keys.in("measure", "series", "radius", "starts", "eigenvalues");

    private static final String STABILITY = "stability";
    private static final String CONVEXITY = "convexity";
    private static final String INCOHERENCE = "incoherence";
    private static final String SPECTRUM = "spectrum";
    private static final String DUHAMEL = "duhamel";
    private static final String OVERLAPS = "overlaps";
    private static final String CONVEXITY_FILE = "convexity.csv";
    private static final String INCOHERENCE_FILE = "incoherence.csv";

    /**
     * Reads the table.
     *
     * @param noLinearisation why there is no D or H, if there is none
     */
    static Measures read(Section measure, Model model, int width, TimeGrid grid, Optional<String> noLinearisation) {
        Setting series = measure.get("series", List.of());
        List<String> wanted = series.choices(List.of(STABILITY, CONVEXITY, INCOHERENCE, SPECTRUM, DUHAMEL, OVERLAPS));
        for (String name : wanted) {
            if (name.equals(OVERLAPS) && model.data().directions().isEmpty()) {
                throw series.error("a table of samples has no teacher to take overlaps with; remove \"overlaps\"");
            } else if (!name.equals(OVERLAPS) && noLinearisation.isPresent()) {
                throw series.error("\"" + name + "\" needs D and H, but " + noLinearisation.get() + "; remove it");
            }
        }
        long unknowns = (long) width * (model.dimension() - (model.space() == Space.SPHERE ? 1 : 0));
        int most = (int) Math.min(InteractionSpectrum.MOST_EIGENVALUES, unknowns);
        var measures = new Measures(
                wanted,
                wanted.contains(CONVEXITY) || wanted.contains(INCOHERENCE) ? readRadius(measure.get("radius", 0.1)) : 0,
                wanted.contains(INCOHERENCE) ? measure.get("starts", 4).count(1, Integer.MAX_VALUE) : 0,
                wanted.contains(SPECTRUM)
                        ? measure.get("eigenvalues", Math.min(3, most)).count(1, most)
                        : 0);
        measure.forbidUnread("to the series that measure.series lists");
        return series.check(() -> measures.requireRoom(model, width, unknowns, grid));
    }

    private Measures requireRoom(Model model, int width, long unknowns, TimeGrid grid) {
        if (wanted.contains(CONVEXITY)) {
            Convexity.requireRoom(width, grid);
        }
        if (wanted.contains(INCOHERENCE)) {
            Incoherence.requireRoom(model, width, grid, starts);
        }
        if (wanted.contains(SPECTRUM)) {
            InteractionSpectrum.requireRoom((double) unknowns, eigenvalues);
        }
        return this;
    }

    boolean needLinearisation() {
        return wanted.stream().anyMatch(name -> !name.equals(OVERLAPS));
    }

    boolean duhamel() {
        return wanted.contains(DUHAMEL);
    }

    List<String> files() {
        List<String> files = new ArrayList<>();
        if (wanted.contains(CONVEXITY)) {
            files.add(CONVEXITY_FILE);
        }
        if (wanted.contains(INCOHERENCE)) {
            files.add(INCOHERENCE_FILE);
        }
        return files;
    }

    void addOverlaps(Optional<Overlaps> found, double[] times, Result.Builder result) {
        found.ifPresent(overlaps -> NeuronPaths.addOverlaps(overlaps, times, result));
        found.filter(overlaps -> wanted.contains(OVERLAPS))
                .ifPresent(overlaps -> result.series("overlap_mean", overlaps.mean())
                        .series("overlap_max", overlaps.largest())
                        .series("overlap_nearest", overlaps.nearest())
                        .series("teacher_coverage", overlaps.coverage()));
    }

    void addAssumptions(Coupling run, Result.Builder result, Progress progress) {
        if (wanted.contains(STABILITY)) {
            result.series("log_j_max", Stability.logJMax(run, progress));
        }
        if (wanted.contains(CONVEXITY)) {
            add(Convexity.of(run, radius, progress), run.times(), result);
        }
        if (wanted.contains(INCOHERENCE)) {
            add(Incoherence.of(run, radius, starts, progress), run.times(), result);
        }
        if (wanted.contains(SPECTRUM)) {
            add(InteractionSpectrum.of(run, eigenvalues, progress), result);
        }
        if (wanted.contains(CONVEXITY) || wanted.contains(INCOHERENCE)) {
            result.notes(List.of("A neuron's place at the last time stands in for where it ends, so near that time"
                    + " every neuron counts as near; run until they have settled."));
        }
    }

    private static double readRadius(Setting radius) {
        if (radius.real() <= 0) {
            throw radius.error("must be positive");
        }
        return radius.real();
    }

    private static void add(Convexity convexity, double[] times, Result.Builder result) {
        Matrix top = convexity.topEigenvalues();
        Matrix distances = convexity.distances();
        int width = top.columns();
        Matrix rows = Matrix.from(times.length * width, 4, (row, column) -> switch (column) {
            case 0 -> times[row / width];
            case 1 -> row % width + 1;
            case 2 -> top.data()[row];
            default -> distances.data()[row];
        });
        result.series("d_top_max", convexity.largestTopEigenvalue())
                .series("d_top_mean", convexity.meanTopEigenvalue())
                .series("end_distance", convexity.meanDistance())
                .series("near_share", convexity.nearShare())
                .series("convexity_constant", convexity.constant())
                .table(CONVEXITY_FILE, new Csv(List.of("t", "neuron", "d_top", "end_distance"), rows));
    }

    private static void add(Incoherence incoherence, double[] times, Result.Builder result) {
        double[][] rows = incoherence.pairs().stream()
                .map(pair ->
                        new double[] {times[pair.earlier()], times[pair.later()], pair.jh(), pair.djh(), pair.near()})
                .toArray(double[][]::new);
        result.series("jh_norm", incoherence.jh())
                .series("djh_norm", incoherence.djh())
                .series("jh_near_norm", incoherence.near())
                .table(
                        INCOHERENCE_FILE,
                        new Csv(List.of("s", "t", "jh_norm", "djh_norm", "jh_near_norm"), Matrix.of(rows)))
                .notes(List.of("The incoherence norms are the largest over a few earlier times s, so they are estimates"
                        + " from below of the suprema; measure.starts adds more."));
    }

    private static void add(InteractionSpectrum spectrum, Result.Builder result) {
        for (int rank = 0; rank < spectrum.count(); rank++) {
            result.series("h_eigenvalue_" + (rank + 1), spectrum.eigenvalue(rank));
        }
        result.series("h_participation", spectrum.participation()).series("h_coherence", spectrum.coherence());
    }
}
