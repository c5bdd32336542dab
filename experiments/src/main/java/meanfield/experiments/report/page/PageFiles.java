package meanfield.experiments.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.report.figure.Figure;
import meanfield.experiments.result.Provenance;
import meanfield.experiments.result.Result;
import meanfield.experiments.result.ResultFile;

/** The files of a page in a folder of results. Each is replaced whole or not at all. */
public final class PageFiles {
    public static final String PAGE = "report.html";
    public static final String FIGURES = "figures";

    private PageFiles() {}

    /** Throws {@link InputException} if the folder has a {@code report.html} that this program did not write. */
    public static void requireNothingLost(Path folder) {
        Path file = folder.resolve(PAGE);
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isPage(file)) {
            throw new InputException(file, "is not a report of meanfield; move it, or replace it with --force");
        }
    }

    /** Writes {@code report.html}, unless the user has a file of that name, and returns its path. */
    public static Path write(Page page, Path folder) {
        return write(page, folder, false);
    }

    /**
     * Writes {@code report.html}, and returns its path.
     *
     * @param force whether a file of the user's may be replaced; a table that the experiment reads never is
     */
    public static Path write(Page page, Path folder, boolean force) {
        Path file = folder.resolve(PAGE);
        if (!isPage(file)) {
            requireNoInput(folder, file);
        }
        if (!force) {
            requireNothingLost(folder);
        }
        return replace(file, page.html().getBytes(UTF_8));
    }

    /** Does what the other {@code writeFigures} does, and replaces no file of the user's. */
    public static Path writeFigures(Page page, Path folder) {
        return writeFigures(page, folder, false);
    }

    /**
     * Writes each figure as SVG, PDF, PNG and CSV into the folder {@code figures}, and returns its path.
     *
     * @param force whether files of the user's may be replaced; a table that the experiment reads never is
     * @throws InputException before anything is written, if something would be lost
     */
    public static Path writeFigures(Page page, Path folder, boolean force) {
        Path figures = folder.resolve(FIGURES);
        try {
            Map<String, byte[]> files = new LinkedHashMap<>();
            for (Figure figure : page.figures()) {
                String name = figure.caption().name();
                var pdf = new ByteArrayOutputStream();
                var png = new ByteArrayOutputStream();
                figure.writePdf(pdf);
                figure.writePng(png);
                files.put(name + ".svg", figure.svg().getBytes(UTF_8));
                files.put(name + ".csv", figure.csv().getBytes(UTF_8));
                files.put(name + ".pdf", pdf.toByteArray());
                files.put(name + ".png", png.toByteArray());
            }
            new FigureFolder(folder).write(files, force);
        } catch (IOException failure) {
            throw unwritten(figures, failure);
        }
        return figures;
    }

    /** Removes the folder's page, if this program wrote one, as when the results that it shows have been replaced. */
    public static void remove(Path folder) {
        Path file = folder.resolve(PAGE);
        try {
            if (isPage(file)) {
                Files.deleteIfExists(file);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(
                    file + " could not be removed (" + InputException.reason(failure) + ")", failure);
        }
    }

    /** Knows a table by its contents too, because the folder may have been moved with the table in it. */
    static void requireNoInput(Path folder, Path file) {
        Path result = folder.resolve(Result.RESULT_FILE);
        if (!Files.isRegularFile(file) || !Files.exists(result)) {
            return;
        }
        Provenance provenance = ResultFile.read(result).provenance();
        try {
            String digest = TextFile.sha256(Files.readAllBytes(file));
            if (provenance.reads(file)
                    || provenance.inputs().values().stream()
                            .anyMatch(input -> input.sha256().equals(digest))) {
                throw new InputException(
                        file, "is a table that this experiment reads, and the report needs its name; move it");
            }
        } catch (IOException failure) {
            throw unwritten(file, failure);
        }
    }

    private static boolean isPage(Path file) {
        byte[] signature = Page.SIGNATURE.getBytes(UTF_8);
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(signature.length), signature);
        } catch (IOException unreadable) {
            return false;
        }
    }

    static Path replace(Path file, byte[] contents) {
        Path draft = file.resolveSibling(".meanfield." + ProcessHandle.current().pid() + "." + file.getFileName());
        try {
            Path folder = file.resolveSibling("").toAbsolutePath();
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(draft, contents);
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw unwritten(file, failure);
        } finally {
            draft.toFile().delete();
        }
    }

    private static UncheckedIOException unwritten(Path file, IOException failure) {
        return new UncheckedIOException(
                file + " could not be written (" + InputException.reason(failure) + ")", failure);
    }
}
