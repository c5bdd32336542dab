package meanfield.experiments.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import meanfield.experiments.io.InputException;
import meanfield.experiments.report.figure.Figure;

/** The files of a page in a folder of results. Each is replaced whole or not at all. */
public final class PageFiles {
    public static final String PAGE = "report.html";
    public static final String FIGURES = "figures";

    @FunctionalInterface
    private interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    private PageFiles() {}

    /** Throws {@link InputException} if the folder has a {@code report.html} that this program did not write. */
    public static void requireNothingLost(Path folder) {
        Path file = folder.resolve(PAGE);
        if (Files.exists(file) && !isPage(file)) {
            throw new InputException(file, "is not a report of meanfield; move it, or replace it with --force");
        }
    }

    /** Writes {@code report.html}, and returns its path. */
    public static Path write(Page page, Path folder) {
        return replace(folder.resolve(PAGE), out -> out.write(page.html().getBytes(UTF_8)));
    }

    /** Writes each figure as SVG, PDF, PNG and CSV into the folder {@code figures}, and returns its path. */
    public static Path writeFigures(Page page, Path folder) {
        Path figures = folder.resolve(FIGURES);
        for (Figure figure : page.figures()) {
            String name = figure.caption().name();
            replace(
                    figures.resolve(name + ".svg"),
                    out -> out.write(figure.svg().getBytes(UTF_8)));
            replace(
                    figures.resolve(name + ".csv"),
                    out -> out.write(figure.csv().getBytes(UTF_8)));
            replace(figures.resolve(name + ".pdf"), figure::writePdf);
            replace(figures.resolve(name + ".png"), figure::writePng);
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

    private static boolean isPage(Path file) {
        byte[] signature = Page.SIGNATURE.getBytes(UTF_8);
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(signature.length), signature);
        } catch (IOException unreadable) {
            return false;
        }
    }

    private static Path replace(Path file, Contents contents) {
        Path draft = file.resolveSibling(".meanfield." + ProcessHandle.current().pid() + "." + file.getFileName());
        try {
            Path folder = file.resolveSibling("").toAbsolutePath();
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                contents.writeTo(out);
            }
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw new UncheckedIOException(
                    file + " could not be written (" + InputException.reason(failure) + ")", failure);
        } finally {
            draft.toFile().delete();
        }
    }
}
