package meanfield.propagator.system;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.TooLargeException;

/** An interval within which a system is smooth. */
public record Piece(double start, double end) {
    private static final int MOST_PIECES = 2_000_000;

    /** Cuts an interval at the system's breaks. */
    public static List<Piece> between(LinearSystem system, double from, double to) {
        List<Piece> pieces = new ArrayList<>();
        for (double start = from; start < to; start = pieces.get(pieces.size() - 1).end) {
            if (pieces.size() == MOST_PIECES) {
                throw new TooLargeException("the system jumps more than " + MOST_PIECES + " times between t = " + from
                        + " and " + to + ", which is the limit; end earlier");
            }
            pieces.add(new Piece(start, Math.min(to, system.nextBreak(start))));
        }
        return pieces;
    }

    /** Cuts the piece into equal parts of at most this length. */
    public List<Piece> cut(double longest) {
        int parts = (int) Math.max(1, Math.ceil(length() / longest - 1e-9));
        return IntStream.range(0, parts)
                .mapToObj(k -> new Piece(
                        start + length() * k / parts, k + 1 == parts ? end : start + length() * (k + 1) / parts))
                .filter(part -> part.end > part.start)
                .toList();
    }

    public double length() {
        return end - start;
    }

    public double middle() {
        double middle = start + length() / 2;
        return middle < end ? middle : start;
    }

    /** Moves a time a few rounding errors away from the ends, so that the system gives this piece's side of a jump. */
    public double inside(double time) {
        double earliest = start + 4 * Math.ulp(start);
        double latest = end - 4 * Math.ulp(end);
        return earliest < latest ? Math.max(earliest, Math.min(latest, time)) : middle();
    }
}
