package meanfield.experiments.io;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.dataformat.toml.TomlFactory;

/**
 * TOML and JSON as trees of maps, lists, strings, numbers and booleans.
 *
 * <p>Only Jackson's streaming layer is used, because setting up a mapper takes longer than a small experiment.
 */
public final class Documents {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private static final Pattern LOOKALIKE = Pattern.compile("[\\p{Zs}\\p{Cf}“”‘’−–，＝&&[^ ]]");

    private Documents() {}

    public static Map<String, Object> readToml(TextFile file) {
        return read(new TomlFactory(), file);
    }

    public static Map<String, Object> readJson(TextFile file) {
        return read(JSON, file);
    }

    /**
     * Returns the tree as strict JSON. A {@code double[]} serves as a list.
     *
     * @throws IllegalArgumentException if a number is not finite
     */
    public static String toJson(Map<String, ?> tree) {
        var text = new StringWriter();
        var indented = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                var separators =
                        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER);
                return new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n"));
            }
        };
        try (JsonGenerator json = JSON.createGenerator(indented, text)) {
            write(tree, json);
        }
        return text + "\n";
    }

    /** Returns the entries of a node that is a map, and none for any other node. */
    public static Map<String, Object> entries(@Nullable Object node) {
        var entries = new LinkedHashMap<String, Object>();
        if (node instanceof Map<?, ?> map) {
            map.forEach((key, value) -> entries.put(key.toString(), value));
        }
        return entries;
    }

    private static Map<String, Object> read(TokenStreamFactory format, TextFile file) {
        String text = file.text();
        try (JsonParser parser = format.createParser(ObjectReadContext.empty(), text)) {
            return parser.nextToken() == JsonToken.START_OBJECT ? readMap(parser) : Map.of();
        } catch (JacksonException failure) {
            int line = failure.getLocation() == null
                    ? 1
                    : Math.max(1, failure.getLocation().getLineNr());
            String source = text.lines().skip(line - 1L).findFirst().orElse("");
            throw new InputException(
                    file.path(),
                    line,
                    "not valid %s (%s) at or just before `%s`. %s"
                            .formatted(
                                    format == JSON ? "JSON" : "TOML",
                                    failure.getOriginalMessage(),
                                    Spelling.shorten(source.strip()),
                                    remedy(source, text)));
        }
    }

    /** Text pasted from a page or a word processor brings characters that look right and are not. */
    private static String remedy(String line, String text) {
        Matcher stray = LOOKALIKE.matcher(line);
        if (stray.find()) {
            String name = Character.getName(stray.group().charAt(0)).toLowerCase(Locale.ROOT);
            return "Replace its " + name + " by the plain character";
        } else if (text.contains("\r") && !text.contains("\n")) {
            return "Its lines end in carriage returns; save it with Unix or Windows line ends";
        }
        return line.contains("\\") ? "Write paths with /" : "Check its quotes, brackets and commas";
    }

    private static Map<String, Object> readMap(JsonParser parser) {
        var map = new LinkedHashMap<String, Object>();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            parser.nextToken();
            map.put(key, readValue(parser));
        }
        return map;
    }

    private static List<Object> readList(JsonParser parser) {
        var list = new ArrayList<Object>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            list.add(readValue(parser));
        }
        return list;
    }

    private static Object readValue(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> readMap(parser);
            case START_ARRAY -> readList(parser);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> parser.getString();
        };
    }

    private static void write(Object node, JsonGenerator json) {
        if (node instanceof Map<?, ?> map) {
            json.writeStartObject();
            map.forEach((key, value) -> write(value, json.writeName(key.toString())));
            json.writeEndObject();
        } else if (node instanceof List<?> list) {
            json.writeStartArray();
            list.forEach(item -> write(item, json));
            json.writeEndArray();
        } else if (node instanceof double[] numbers) {
            write(Arrays.stream(numbers).boxed().toList(), json);
        } else if (node instanceof Double number) {
            if (!Double.isFinite(number)) {
                throw new IllegalArgumentException("JSON cannot hold " + number);
            }
            json.writeNumber(number.doubleValue());
        } else if (node instanceof Number number) {
            json.writeNumber(number.toString());
        } else if (node instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else {
            json.writeString((String) node);
        }
    }
}
