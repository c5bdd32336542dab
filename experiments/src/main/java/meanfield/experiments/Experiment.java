package meanfield.experiments;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Schedule;
import meanfield.experiments.flow.FlowKind;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.kind.Job;
import meanfield.experiments.kind.Kind;
import meanfield.experiments.network.NetworkKind;
import meanfield.experiments.result.Provenance;
import meanfield.experiments.result.Result;
import meanfield.experiments.result.ResultFile;
import meanfield.experiments.result.ResultFolder;
import meanfield.experiments.settings.InputFiles;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Settings;
import meanfield.experiments.system.SystemKind;
import meanfield.particles.Limit;

/** An experiment whose settings and tables have all been checked. */
public final class Experiment {
    private static final Keys COMMON_KEYS = Keys.in("", "kind", "sweep");

    private final Settings settings;
    private final Job job;

    private Experiment(Settings settings, Job job) {
        this.settings = settings;
        this.job = job;
    }

    /**
     * Reads an experiment file, or the experiment that a {@code result.json} records.
     *
     * @throws InputException if anything in the file or its tables is wrong
     */
    public static Experiment read(Path file) {
        return of(file, document(file));
    }

    /**
     * Returns what {@link #read} reads, unchecked, as a tree of maps, lists and values.
     *
     * @throws InputException if the file is a result, and a file that it was computed from has changed
     */
    public static Map<String, Object> document(Path file) {
        if (!isResult(file)) {
            return Documents.readToml(TextFile.read(file));
        }
        Provenance recorded = ResultFile.read(file).provenance();
        recorded.requireUnchangedInputs(file);
        return recorded.settings();
    }

    /**
     * Checks an experiment given as a tree of maps, lists and values.
     *
     * @param file the file that messages name, and that paths are relative to
     */
    public static Experiment of(Path file, Map<String, Object> document) {
        return of(file, document, InputFiles.onDisk(), UnaryOperator.identity());
    }

    /**
     * Checks an experiment that is one of several.
     *
     * @param sharing gives what stands in for a network's limit
     */
    public static Experiment of(
            Path file, Map<String, Object> document, InputFiles inputs, UnaryOperator<Limit> sharing) {
        if (document.containsKey("sweep")) {
            throw new InputException(file, "has a [sweep], so it is many experiments; read it with Sweep.read");
        }
        var settings = new Settings(file, document, inputs);
        List<Kind> all = List.of(new NetworkKind(sharing), new SystemKind(), new FlowKind());
        Map<String, Kind> kinds = all.stream().collect(Collectors.toMap(Kind::name, kind -> kind));
        if (!document.containsKey("kind")) {
            all.stream().map(Kind::keys).reduce(COMMON_KEYS, Keys::and).requireKnown(file, document);
            List<String> names = all.stream().map(Kind::name).toList();
            throw new InputException(file, "kind is missing; add it at the top. " + Spelling.suggest("", names));
        }
        Kind kind = settings.root().get("kind").choice(kinds);
        COMMON_KEYS.and(kind.keys()).requireKnown(file, document);
        Job job = kind.read(settings.root());
        settings.requireAllRead();
        return new Experiment(settings, job);
    }

    /** Returns the name of its file without the extension or, for a {@code result.json}, the name of its folder. */
    public String name() {
        return nameOf(settings.file());
    }

    /** Returns the {@link #name} of the experiment in a file. */
    public static String nameOf(Path given) {
        Path file = given.toAbsolutePath().normalize();
        int depth = file.getNameCount();
        return file.endsWith(Result.RESULT_FILE) && depth > 1
                ? file.getName(depth - 2).toString()
                : file.getName(depth - 1).toString().replaceFirst("(?<=[^.])\\.[^.]*$", "");
    }

    /** Returns one line that says what is computed. */
    public String description() {
        return job.description();
    }

    public Provenance provenance() {
        return new Provenance(settings.filled(), settings.inputs());
    }

    /**
     * Computes the result, and writes nothing.
     *
     * @throws InputException if a library refuses the job, as it does one that needs more memory than there is
     * @throws meanfield.core.NumericalException if it diverges or cannot reach its tolerance
     */
    public Result run(Progress progress) {
        Result.Builder result =
                Result.builder().entry("description", description()).notes(settings.notes());
        try {
            job.run(result, progress);
        } catch (IllegalArgumentException refusal) {
            throw new InputException(settings.file(), String.valueOf(refusal.getMessage()));
        }
        return result.build();
    }

    /** Does what the other {@code runInto} does, with the usual time between checkpoints. */
    public Result runInto(Path folder, boolean force, Progress progress) {
        return runInto(folder, force, Schedule.DEFAULT, progress);
    }

    /**
     * Computes the result and saves it. The folder is checked first, and a run that fails leaves its results as they were.
     * A run that was cut short goes on from its checkpoint there, and ends on the same bits.
     *
     * @param force whether another experiment's results or checkpoint may be replaced
     */
    public Result runInto(Path folder, boolean force, Schedule checkpoints, Progress progress) {
        try (var claimed = ResultFolder.claim(folder, provenance(), job.files(), force)) {
            return new LongRun(folder, provenance(), checkpoints, progress).complete(force, this::run, claimed::save);
        }
    }

    private static boolean isResult(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }
}
