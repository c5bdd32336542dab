package meanfield.experiments.table;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberInput;

/** What the text of one cell can be. */
final class Cells {
    /** What a spreadsheet shows for a formula that failed or a number that does not fit. */
    static final String SPREADSHEET_ERROR = "#(?:N/A|NV|DIV/0!|[A-Z]{3,6}[!?]|#{2,}(?=[,;\\t]))";

    private static final Pattern MISSING = Pattern.compile(
            "(?i)|[+-]?(?:nan|inf|infinity)|<?na>?|n/a|null|none|missing|[-?.]+|" + SPREADSHEET_ERROR + "|#{3,}");

    /** The marks for a missing value that cannot be a category, as "none" and "-" can. */
    private static final Pattern GAP = Pattern.compile("|\\?|NA|na|<NA>|(?i:#?n/a|[+-]?nan)");

    /** A digit before any letter, as in 12%, $3 and 1.2.3. */
    private static final Pattern SPOILT_NUMBER = Pattern.compile("[^\\p{L}\\p{Nd}]*\\p{Nd}.*");

    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+");

    private Cells() {}

    /** Returns the value of a decimal number with a point or a comma, and NaN for any other text. */
    static double parse(String cell) {
        String plain = plain(cell);
        for (int i = 0; i < plain.length(); i++) {
            char c = plain.charAt(i);
            // Java's own syntax is wider: it takes 1d, 0x1p3 and Infinity.
            if ((c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E') {
                return Double.NaN;
            }
        }
        try {
            return NumberInput.parseDouble(plain, true);
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
    }

    /** Returns the value of a cell that is a number, without rounding if a double could hold its size. */
    static BigDecimal exact(String cell) {
        double rounded = parse(cell);
        return rounded == 0 || Double.isInfinite(rounded)
                ? BigDecimal.valueOf(Math.signum(rounded) * Double.MAX_VALUE)
                : new BigDecimal(plain(cell));
    }

    static boolean isNumber(String cell) {
        return !Double.isNaN(parse(cell));
    }

    static boolean isWhole(String cell) {
        return WHOLE.matcher(cell).matches();
    }

    static boolean isGap(String cell) {
        return GAP.matcher(cell).matches();
    }

    /** Tells whether the cell is more like a word than like a number, sound or not, or a mark for a missing one. */
    static boolean isWord(String cell) {
        return !MISSING.matcher(cell).matches() && !SPOILT_NUMBER.matcher(cell).matches();
    }

    private static String plain(String cell) {
        return cell.replace(',', '.').replace('−', '-');
    }
}
