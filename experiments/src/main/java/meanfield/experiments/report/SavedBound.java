package meanfield.experiments.report;

import static meanfield.experiments.report.figure.Markup.exp;
import static meanfield.experiments.report.figure.Markup.number;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.result.Reading;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.Bounds;

/** One bound of a result, with the name and the colour that it has in every figure. */
record SavedBound(String key, Section entry) {
    private static final List<String> KEYS =
            Bounds.all().stream().map(Bound::key).toList();

    private static final Map<String, String> NAMES = Map.of(
            "gronwall", "Grönwall",
            "log_norm", "Logarithmic norm",
            "burton", "Burton",
            "cor4_1", "Corollary 4(1)",
            "cor4_2", "Corollary 4(2)",
            "cor5_1", "Corollary 5(1)",
            "cor5_2", "Corollary 5(2)",
            "diagonal", "Diagonal gauge",
            "delocalised", "Delocalised gauge");

    private static final List<Colour> COLOURS = List.of(
            Colour.RED,
            Colour.ORANGE,
            Colour.BROWN,
            Colour.OLIVE,
            Colour.SKY,
            Colour.PINK,
            Colour.GREEN,
            Colour.VIOLET,
            Colour.BLUE);

    static List<SavedBound> of(Section bounds) {
        return KEYS.stream()
                .filter(bounds::has)
                .map(key -> new SavedBound(key, bounds.section(key)))
                .toList();
    }

    static String nameOf(String key) {
        return NAMES.getOrDefault(key, key);
    }

    static Colour colourOf(String key) {
        return COLOURS.get(Math.floorMod(KEYS.indexOf(key), COLOURS.size()));
    }

    String name() {
        return nameOf(key);
    }

    Colour colour() {
        return colourOf(key);
    }

    /** Returns its name for the middle of a sentence. */
    String phrase() {
        return key.startsWith("cor")
                ? name()
                : key.equals("burton") ? "Burton’s proposition" : "the " + name().toLowerCase(Locale.ROOT);
    }

    boolean hasValue() {
        return entry.has("log_bound");
    }

    /** Returns the bound on log ‖Ψ‖ over the whole interval. */
    double log() {
        return entry.get("log_bound").real();
    }

    /** Returns its name, its value, its ratio to the truth and its status. */
    List<String> row(Optional<Reading> logPsi) {
        Optional<Reading> log = SavedRun.reading(entry, "log_bound");
        Optional<Reading> slack = log.flatMap(bound -> logPsi.map(truth -> truth.slackOf(bound)));
        return List.of(
                name(),
                log.map(value -> exp(value)).orElse("none"),
                slack.map(value -> exp(value)).orElse(""),
                status());
    }

    private String status() {
        String reason = entry.find("reason").map(text -> ": " + text.text()).orElse("");
        String condition =
                SavedRun.reading(entry, "condition").map(value -> number(value)).orElse("");
        return switch (entry.get("status").text()) {
            case "holds" -> (condition.isEmpty() ? "Holds" : "Holds, with condition " + condition) + reason;
            case "fails" ->
                entry.find("fails_by")
                        .map(time -> "Its condition fails: it is " + condition + ", and above 2 by t = "
                                + number(time.real()))
                        .orElse("Its condition fails, at " + condition + longestInterval()
                                + (hasValue() ? ". The bound allows for the excess, and is valid" : reason));
            case "undecided" -> "Undecided, with a condition of " + condition + reason;
            default -> "Does not apply" + reason;
        };
    }

    private String longestInterval() {
        return entry.find("longest_interval")
                .map(Setting::vector)
                .filter(ends -> ends.length == 2 && ends[1] > ends[0])
                .map(ends -> " (it holds on t = " + number(ends[0]) + " to " + number(ends[1]) + " taken alone)")
                .orElse("");
    }
}
