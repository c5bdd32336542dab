package meanfield.experiments.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import meanfield.core.Memory;

/** A UTF-8 file, read once, so that its text and its digest are of the same bytes. */
public final class TextFile {
    private static final long MAX_BYTES = 1_000_000_000;

    /** The bytes, the text, a cleaned copy and the numbers are in memory together. */
    private static final int COPIES = 6;

    private static final String NOT_UTF_8 =
            "is not UTF-8 text (another encoding, or a workbook?); save it as text or CSV in UTF-8";

    private final Path path;
    private final byte[] bytes;

    private TextFile(Path path, byte[] bytes) {
        this.path = path;
        this.bytes = bytes;
    }

    /** Reads a file of at most 1 GB. */
    public static TextFile read(Path path) {
        try {
            long size = Files.size(path);
            if (size > MAX_BYTES) {
                throw new InputException(path, "has " + size + " bytes, and the limit is 1 GB; use fewer rows");
            }
            Memory.require((double) COPIES * size, "reading " + path);
            return new TextFile(path, Files.readAllBytes(path));
        } catch (IOException failure) {
            throw new InputException(path, "cannot be read (" + InputException.reason(failure) + "); check the path");
        }
    }

    /** Returns a file that was read elsewhere. The array must not be changed. */
    public static TextFile of(Path path, byte[] bytes) {
        return new TextFile(path, bytes);
    }

    /** Returns the bytes, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    public Path path() {
        return path;
    }

    /** Returns the text, without a byte order mark, or throws {@link InputException} if it is not UTF-8. */
    public String text() {
        ByteBuffer encoded = ByteBuffer.wrap(bytes);
        String text;
        try {
            text = UTF_8.newDecoder().decode(encoded).toString();
        } catch (CharacterCodingException invalid) {
            int line = (int) (new String(bytes, 0, encoded.position(), UTF_8) + ".")
                    .lines()
                    .count();
            throw new InputException(path, line, NOT_UTF_8);
        }
        if (text.indexOf('\0') >= 0) {
            throw new InputException(path, NOT_UTF_8);
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** Returns the SHA-256 digest of the file, as {@code sha256sum} prints it. */
    public String sha256() {
        return sha256(bytes);
    }

    public static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every Java platform has SHA-256", impossible);
        }
    }
}
