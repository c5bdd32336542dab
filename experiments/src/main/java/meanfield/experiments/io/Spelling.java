package meanfield.experiments.io;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Words for messages: the name that was probably meant, and lists of names. */
public final class Spelling {
    private static final int LONGEST_SHOWN = 60;

    private Spelling() {}

    /** Returns the candidate nearest to the word, if a slip of the keyboard can explain the difference. */
    public static Optional<String> nearest(String word, Collection<String> candidates) {
        return candidates.stream()
                .filter(candidate -> isNear(word, candidate))
                .min(Comparator.comparingInt(candidate -> distance(word, candidate)));
    }

    /** Returns a sentence that lists the choices, after the nearest one if any is near. */
    public static String suggest(String word, Collection<String> choices) {
        return nearest(word, choices)
                        .map(near -> "Did you mean \"" + near + "\"? ")
                        .orElse("") + "Choose from "
                + choices.stream().map(Spelling::quote).collect(Collectors.joining(", "));
    }

    /** Returns the text in quotes, shortened if it is long. */
    public static String quote(String text) {
        return '"' + shorten(text) + '"';
    }

    /** Returns the text on one line, with its end cut off if it is long. */
    public static String shorten(String text) {
        return shorten(text, LONGEST_SHOWN);
    }

    /** Returns the text on one line, with its end cut off after so many characters. */
    public static String shorten(String text, int longest) {
        String start = text.length() <= longest ? text : text.substring(0, longest) + "...";
        return start.replaceAll("\\p{Cntrl}", " ");
    }

    /** Returns the value as TOML spells it. */
    public static String toml(Object value) {
        if (value instanceof String text) {
            return '"' + text + '"';
        } else if (value instanceof List<?> items) {
            return items.stream().map(Spelling::toml).collect(Collectors.joining(", ", "[", "]"));
        } else if (value instanceof Map<?, ?> entries) {
            return entries.entrySet().stream()
                    .map(entry -> entry.getKey() + " = " + toml(entry.getValue()))
                    .collect(Collectors.joining(", ", "{ ", " }"));
        } else if (value instanceof BigDecimal decimal && decimal.scale() < 0 && decimal.scale() > -10) {
            return decimal.toPlainString();
        }
        return value.toString().replace("NaN", "nan").replace("Infinity", "inf").replace('E', 'e');
    }

    private static boolean isNear(String word, String candidate) {
        boolean abbreviated = word.length() >= 3 && candidate.startsWith(word);
        return abbreviated || distance(word, candidate) <= Math.max(word.length(), candidate.length()) / 3;
    }

    /** Counts insertions, deletions, replacements and swaps of neighbours, ignoring letter case. */
    private static int distance(String first, String second) {
        char[] a = first.toLowerCase(Locale.ROOT).toCharArray();
        char[] b = second.toLowerCase(Locale.ROOT).toCharArray();
        int[][] cost = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length][b.length];
    }
}
