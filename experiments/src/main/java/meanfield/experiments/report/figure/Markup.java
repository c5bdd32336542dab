package meanfield.experiments.report.figure;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import meanfield.experiments.io.Numbers;
import meanfield.experiments.result.Reading;

/** Text in which {@code _{...}} is a subscript and {@code ^{...}} a superscript. Nothing else is special. */
public final class Markup {
    private static final Pattern SCRIPT = Pattern.compile("([_^])\\{([^{}]*)}");
    private static final Pattern POWER_OF_TEN = Pattern.compile("([\\d.]+)e(−?\\d+)");

    private Markup() {}

    /** Returns a number to four digits, such as −1.5×10^{−7}. */
    public static String number(double value) {
        return typeset(Numbers.show(value));
    }

    /** Returns e^log, which need not fit in a double. */
    public static String exp(double log) {
        return log == Double.NEGATIVE_INFINITY ? "0" : typeset(Numbers.showExp(log));
    }

    /** Returns a number with its error, as {@link Reading#show} words it. */
    public static String number(Reading reading) {
        return typeset(reading.show());
    }

    public static String exp(Reading log) {
        return typeset(log.showExp());
    }

    /** Returns a value ± its standard error. */
    public static String estimate(double value, double error) {
        return number(new Reading(value, error, 0, false));
    }

    /** Returns the markup that shows this text as it is. An empty superscript parts what would start a script. */
    static String literal(String text) {
        return text.replace("{", "^{}{");
    }

    /** Returns the text as HTML. */
    public static String html(String markup) {
        var html = new StringBuilder();
        for (Run run : runs(markup)) {
            String tag = run.level() > 0 ? "sup>" : "sub>";
            html.append(run.level() == 0 ? escape(run.text()) : "<" + tag + escape(run.text()) + "</" + tag);
        }
        return html.toString();
    }

    /** Returns text that stays as it is in an element or an attribute of HTML or XML. */
    public static String escape(String text) {
        var escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            switch (letter) {
                case '&' -> escaped.append("&amp;");
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '"' -> escaped.append("&quot;");
                default -> escaped.append(letter < ' ' && letter != '\n' ? ' ' : letter);
            }
        }
        return escaped.toString();
    }

    /** Turns numbers such as -1.5e-7 into markup. */
    static String typeset(String numbers) {
        return POWER_OF_TEN
                .matcher(numbers.replace('-', '−'))
                .replaceAll(number -> (number.group(1).equals("1") ? "" : "$1×") + "10^{$2}");
    }

    static List<Run> runs(String markup) {
        List<Run> runs = new ArrayList<>();
        int done = 0;
        for (Matcher script = SCRIPT.matcher(markup); script.find(); done = script.end()) {
            runs.add(new Run(markup.substring(done, script.start()), 0));
            runs.add(new Run(script.group(2), script.group(1).equals("^") ? 1 : -1));
        }
        runs.add(new Run(markup.substring(done), 0));
        runs.removeIf(run -> run.text().isEmpty());
        return runs;
    }

    /** Estimates the width of the text in a figure, since to measure it would need a font. */
    static double width(String markup) {
        double width = 0;
        for (Run run : runs(markup)) {
            for (int i = 0; i < run.text().length(); i++) {
                width += run.size() * widthInHelvetica(run.text().charAt(i));
            }
        }
        return width;
    }

    private static double widthInHelvetica(char letter) {
        if (" .,:;'’/()-fijlrtI".indexOf(letter) >= 0) {
            return 0.3;
        }
        return letter > '⿿' ? 1 : "mwMWΨ%".indexOf(letter) >= 0 ? 0.85 : Character.isUpperCase(letter) ? 0.7 : 0.56;
    }

    /**
     * Letters of one size.
     *
     * @param level 1 in a superscript, −1 in a subscript, and otherwise 0
     */
    record Run(String text, int level) {
        double size() {
            return level == 0 ? Drawing.FONT_SIZE : 0.75 * Drawing.FONT_SIZE;
        }

        double rise() {
            return (level > 0 ? 0.4 : 0.22) * level * Drawing.FONT_SIZE;
        }
    }
}
