package meanfield.experiments.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentsTest {
    @ParameterizedTest
    @ValueSource(longs = {1234567890123456789L, -1234567890123456789L, Long.MAX_VALUE, Long.MIN_VALUE})
    void nineteenDigitsSurviveInANumberAndInText(long seed) {
        Map<String, Object> toml = Documents.readToml(file("seed = %d\nname = 'a=%d,b'".formatted(seed, seed)));
        for (Map<String, Object> read : List.of(toml, Documents.readJson(file(Documents.toJson(toml))))) {
            assertThat(read.get("seed")).hasToString(Long.toString(seed));
            assertThat(read).containsEntry("name", "a=" + seed + ",b");
        }
    }

    private static TextFile file(String text) {
        return TextFile.of(Path.of("experiment"), text.getBytes(UTF_8));
    }
}
