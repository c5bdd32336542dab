package meanfield.experiments.table;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What stands between the cells of a line. */
enum Separator {
    COMMA(','),
    SEMICOLON(';'),
    TAB('\t'),
    /** Any run of spaces and tabs. */
    SPACE(' ');

    private static final int LINES_ASKED = 200;
    static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");
    private static final Pattern NUMBERS_ONLY = Pattern.compile("[-+−.,;eE\\d\\s]+");
    private static final Pattern DIGIT = Pattern.compile("\\d");
    private static final Pattern LOOSE_COMMA = Pattern.compile(",\\s+\\S");
    private static final Pattern SPACED_NUMBERS = Pattern.compile("[\\d.] +[-+−.]*\\d");

    final char symbol;

    Separator(char symbol) {
        this.symbol = symbol;
    }

    /** Returns the separator of most lines of numbers or, in a table with text, the one that sets most numbers apart. */
    static Separator of(Stream<String> lines) {
        List<String> withDigits = lines.filter(line -> DIGIT.matcher(line).find())
                .limit(LINES_ASKED)
                .map(line -> QUOTED.matcher(line).replaceAll("0").strip())
                .toList();
        List<String> numeric =
                withDigits.stream().filter(NUMBERS_ONLY.asMatchPredicate()).toList();
        if (2 * numeric.size() < withDigits.size()) {
            // On a tie the earlier one wins, since a comma or a space may be part of a cell.
            return Collections.max(
                    List.of(SEMICOLON, TAB, COMMA, SPACE), Comparator.comparingLong(s -> s.numbersIn(withDigits)));
        }
        List<Separator> votes = numeric.stream()
                .filter(line -> line.contains(",") || !Cells.isNumber(line))
                .map(Separator::ofLine)
                .toList();
        return Collections.max(List.of(values()), Comparator.comparingInt(s -> Collections.frequency(votes, s)));
    }

    private long numbersIn(List<String> lines) {
        return lines.stream()
                .flatMap(line -> Stream.of(line.split(String.valueOf(symbol))))
                .filter(cell -> Cells.isNumber(cell.strip()))
                .count();
    }

    /** A comma between digits may be a decimal comma, so it separates only where nothing else does. */
    private static Separator ofLine(String line) {
        if (line.contains(";")) {
            return SEMICOLON;
        } else if (LOOSE_COMMA.matcher(line).find()) {
            return COMMA;
        } else if (SPACED_NUMBERS.matcher(line).find()) {
            return SPACE;
        }
        return line.contains("\t") ? TAB : COMMA;
    }
}
