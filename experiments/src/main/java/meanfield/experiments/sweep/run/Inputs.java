package meanfield.experiments.sweep.run;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.settings.InputFiles;

/** The files that a sweep's runs read, as they were when it was checked. No run sees a later change, or needs the disk. */
public final class Inputs implements InputFiles, Serializable {
    private final String experiment;
    private final String absoluteExperiment;
    private final Map<String, byte[]> contents = new ConcurrentHashMap<>();

    /** Starts with no files, for the sweep in this one. */
    public Inputs(Path experiment) {
        this.experiment = experiment.toString();
        absoluteExperiment = experiment.toAbsolutePath().toString();
    }

    /** Returns the sweep's file: as it was given, unless that means another file in this process. */
    public Path experiment() {
        Path given = Path.of(experiment);
        return given.toAbsolutePath().toString().equals(absoluteExperiment) ? given : Path.of(absoluteExperiment);
    }

    /** Returns the files of the disk, each of which is kept here when it is first read. */
    public InputFiles recording() {
        return path -> {
            contents.computeIfAbsent(
                    path.toAbsolutePath().toString(),
                    name -> InputFiles.onDisk().find(path).map(TextFile::bytes).orElse(null));
            return find(path);
        };
    }

    @Override
    public Optional<TextFile> find(Path path) {
        return Optional.ofNullable(contents.get(path.toAbsolutePath().toString()))
                .map(bytes -> TextFile.of(path, bytes));
    }
}
