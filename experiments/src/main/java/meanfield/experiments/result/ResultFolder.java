package meanfield.experiments.result;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import meanfield.experiments.io.InputException;

/** A folder that one run holds from before it computes until it has saved. Closed unsaved, it is left as it was found. */
public final class ResultFolder implements AutoCloseable {
    private static final String REMEDY = "; choose another folder with --out, or replace it with --force";

    private final Path folder;
    private final Provenance provenance;
    private final List<String> names;
    private final List<Path> created;
    private final FolderLock lock;

    private ResultFolder(Path folder, Provenance provenance, List<String> files) throws IOException {
        this.folder = folder;
        this.provenance = provenance;
        names = Stream.concat(Stream.of(Result.RESULT_FILE, Result.SERIES_FILE), files.stream())
                .toList();
        created = Stream.iterate(folder.toAbsolutePath(), path -> path != null && !exists(path), Path::getParent)
                .toList();
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        lock = FolderLock.tryAcquire(folder)
                .orElseThrow(() -> new InputException(
                        folder, "another run is writing here; wait for it, or choose another folder with --out"));
    }

    /**
     * Claims a folder, and makes it if need be.
     *
     * @param files the names of the files to come, beside {@code result.json} and {@code series.csv}
     * @param force whether another experiment's results, or files that no run wrote, may be replaced
     * @throws InputException if the folder is in use or cannot be written, or something in it would be lost
     */
    public static ResultFolder claim(Path folder, Provenance provenance, List<String> files, boolean force) {
        return claim(folder, provenance, files, force, provenance::differenceFrom);
    }

    /** Claims a folder with a rule of its own for how an earlier experiment differs from this one. */
    public static ResultFolder claim(
            Path folder,
            Provenance provenance,
            List<String> files,
            boolean force,
            Function<Provenance, Optional<String>> rule) {
        try {
            var claimed = new ResultFolder(folder, provenance, files);
            try {
                new Staging(folder).settle();
                claimed.requireNothingLost(force, rule);
            } catch (IOException | RuntimeException refusal) {
                claimed.close();
                throw refusal;
            }
            return claimed;
        } catch (IOException failure) {
            throw new InputException(
                    folder,
                    "results cannot be written here (" + InputException.reason(failure)
                            + "); choose another folder with --out");
        }
    }

    /** Replaces the earlier results with these. If writing fails, the earlier ones stay whole. */
    public void save(Result result) {
        var files = new LinkedHashMap<String, Staging.Contents>();
        result.tables().forEach((name, table) -> files.put(name, table::writeTo));
        result.texts().forEach((name, text) -> files.put(name, out -> out.write(text)));
        if (!names.containsAll(files.keySet())) {
            throw new IllegalStateException("The job announced " + names + " and made " + files.keySet());
        }
        String json = ResultFile.format(provenance, result);
        files.put(Result.RESULT_FILE, out -> out.write(json));
        List<String> earlierFiles = earlier().map(ResultFile::files).orElse(List.of());
        try {
            new Staging(folder).replace(files);
            removeLeftovers(earlierFiles.stream()
                    .filter(name -> !files.containsKey(name))
                    .toList());
        } catch (IOException failure) {
            throw new UncheckedIOException(
                    "the results could not be written to " + folder + " (" + InputException.reason(failure) + ")",
                    failure);
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException failure) {
            throw new UncheckedIOException("the lock on " + folder + " could not be removed", failure);
        }
        // A folder goes only if it is empty, so this undoes a claim that saved nothing and no more.
        created.forEach(path -> path.toFile().delete());
    }

    private void requireNothingLost(boolean force, Function<Provenance, Optional<String>> rule) throws IOException {
        List<Path> present =
                names.stream().map(folder::resolve).filter(ResultFolder::exists).toList();
        for (Path file : present) {
            if (provenance.reads(file)) {
                throw new InputException(
                        file,
                        "is a table that this experiment reads; choose another folder with --out, or read a copy");
            } else if (Files.isDirectory(file)) {
                throw new InputException(file, "is a folder; move it, or choose another folder with --out");
            }
        }
        if (force) {
            return;
        }
        Optional<ResultFile> earlier = earlier();
        Optional<String> difference = earlier.map(ResultFile::provenance).flatMap(rule);
        if (difference.isPresent()) {
            throw new InputException(
                    folder, "holds the result of a different experiment (" + difference.get() + ")" + REMEDY);
        }
        for (Path file : present) {
            boolean ours = earlier.isPresent()
                    && (file.endsWith(Result.RESULT_FILE)
                            || earlier.get().files().contains(file.getFileName().toString()));
            if (!ours) {
                throw new InputException(file, "is not known to be a result of this experiment" + REMEDY);
            }
        }
    }

    /** Returns the folder's {@code result.json}, unless there is none that this version can read. */
    private Optional<ResultFile> earlier() {
        try {
            return Optional.of(ResultFile.read(folder.resolve(Result.RESULT_FILE)));
        } catch (InputException unreadable) {
            return Optional.empty();
        }
    }

    /** Removes the files of a replaced result that the new one lacks, so that the folder tells of one experiment. */
    private void removeLeftovers(List<String> leftovers) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path file : entries.toList()) {
                if (leftovers.contains(file.getFileName().toString())
                        && Files.isRegularFile(file)
                        && !provenance.reads(file)) {
                    Files.delete(file);
                }
            }
        }
    }

    private static boolean exists(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }
}
