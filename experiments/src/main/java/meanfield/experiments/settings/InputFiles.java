package meanfield.experiments.settings;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import meanfield.experiments.io.TextFile;

/** Where the files that an experiment names are found. */
@FunctionalInterface
public interface InputFiles {
    Optional<TextFile> find(Path path);

    static InputFiles onDisk() {
        return path -> Optional.of(path).filter(Files::isRegularFile).map(TextFile::read);
    }
}
