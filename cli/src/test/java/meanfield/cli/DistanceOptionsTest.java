package meanfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistanceOptionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,2,3/0.5,0,0     | 1,2,3/2.5,0,0      | --header                       | 0 | 2.0
            1,2,3/0.5,0,0     | 1,2,3/2.5,0,0      | --header=false                 | 0 | 1.0
            1,2,3/0.5,0,0     | 2.5,0,0            | --header-a true                | 0 | 2.0
            1,2,3/0.5,0,0     | 2.5,0,0            | --missing=refuse               | 2 | --header=true or --header=false
            x/1               | id,x/a,4/b,NA      | --ignore-b id --missing DROP   | 0 | 3.0
            p,1               | q,4                | --ignore 1                     | 0 | 3.0
            p,1               | p,4                | --categorical 1                | 0 | 3.0
            x/1               | id,x/a,4           | --missing=drop                 | 2 | --ignore="id"
            x/1               | x/4                | --missing=fill                 | 2 | refuse or drop
            """)
    void optionsSettleWhatTheFilesLeaveOpen(String first, String second, String options, int status, String words)
            throws IOException {
        Path a = Files.writeString(folder.resolve("a.csv"), first.replace('/', '\n'));
        Path b = Files.writeString(folder.resolve("b.csv"), second.replace('/', '\n'));
        var out = new StringWriter();
        var err = new StringWriter();
        String[] arguments = Stream.concat(Stream.of(("distance " + options).split(" ")), Stream.of(a, b))
                .map(String::valueOf)
                .toArray(String[]::new);
        assertThat(Main.execute(new PrintWriter(out), new PrintWriter(err), arguments))
                .as(err.toString())
                .isEqualTo(status);
        if (status == 0) {
            assertThat(out.toString().strip()).isEqualTo(words);
        } else {
            assertThat(err.toString()).contains(words);
        }
    }
}
