package meanfield.experiments.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    private static final Matrix CLEAN = Matrix.of(new double[] {1.5, -2, 30}, new double[] {4, 0.25, -6});
    private static final String DATA = "1.5,-2,30\n4,0.25,-6\n";

    @TempDir
    Path folder;

    static Stream<Arguments> everyFormGivesTheCleanTable() {
        return Stream.of(
                argumentSet("plain", "a,b,c\n" + DATA),
                argumentSet("spreadsheet", "\uFEFFa,b,c\r\n1.5,-2,30\r\n4,0.25,-6\r\n,,\r\n,,\r\n"),
                argumentSet("old Mac", "a,b,c\r1.5,-2,30\r4,0.25,-6"),
                argumentSet("semicolons", "a;b;c\n1,5;-2;30\n4;0,25;-6\n"),
                argumentSet("semicolons and points", "sep=;\na;b;c\n1.5;-2;30\n4;0.25;-6\n"),
                argumentSet("tabs and decimal commas", "a\tb\tc\n1,5\t-2\t30\n4\t0,25\t-6\n"),
                argumentSet("spaces and decimal commas", "a b c\n1,5 -2 30\n4 0,25 -6\n"),
                argumentSet("aligned", "   a     b    c\n 1.5    -2\t 30 \n   4  0.25   -6\n"),
                argumentSet("quotes", "\"a\",\"b\",\"c\"\n\"1,5\",\"-2\",\"30\"\n\"4\",\"0,25\",\"-6\"\n"),
                argumentSet("loose commas", "a , b, c\n1.5, -2, 30\n4,\t0.25,\t-6\n"),
                argumentSet("trailing separator", "a,b,c,\n1.5,-2,30,\n4,0.25,-6,\n"),
                argumentSet("margin", "Results,,,\n,a,b,c\n,1.5,-2,30\n,4,0.25,-6\n"),
                argumentSet("titles", "Study of 2004; part 1\n2004\nRows,2\n\na,b,c\n" + DATA),
                argumentSet("group names", "inputs,,output\na,b,c\n" + DATA),
                argumentSet("comments", "# a \"note\na,b,c\n#1,2,3\n1.5,-2,30 # first\n  \n  # x\n4,0.25,-6\n"),
                argumentSet("NumPy", "# a b c\n1.5e+00 -2.0e+00 3.0e+01\n4.0e+00 2.5e-01 -6.0e+00\n"),
                argumentSet("NumPy with commas", "# made today\n# a,b,c\n" + DATA),
                argumentSet("pandas, shuffled", ",a,b,c\n17,1.5,-2,30\n3,4,0.25,-6\n"),
                argumentSet("pandas, saved twice", "Unnamed: 0,a,b,c\n0,1.5,-2,30\n1,4,0.25,-6\n"),
                argumentSet("R write.csv", "\"\",\"a\",\"b\",\"c\"\n\"Fiat 128\",1.5,-2,30\n\"Valiant\",4,0.25,-6\n"),
                argumentSet("R write.csv2", "\"\";\"a\";\"b\";\"c\"\n\"1\";1,5;-2;30\n\"2\";4;0,25;-6\n"),
                argumentSet("R write.table", "\"a\" \"b\" \"c\"\n\"7\" 1.5 -2 30\n\"2\" 4 0.25 -6\n"),
                argumentSet("Rdatasets", "rownames,a,b,c\n1,1.5,-2,30\n2,4,0.25,-6\n"),
                argumentSet("a doubled tab", "a\tb\tc\n1.5\t-2\t30\n4\t\t0.25\t-6\n"),
                argumentSet("aligned by tabs", "a\t\tb\tc\n1.5\t\t-2\t30\n4\t\t0.25\t\t\t-6\n"),
                argumentSet("an empty row in quotes", "a,b,c\n\"\"\n" + DATA),
                argumentSet("R without quotes", "a b c\n1 1.5 -2 30\n2 4 0.25 -6\n"));
    }

    @ParameterizedTest
    @MethodSource
    void everyFormGivesTheCleanTable(String text) throws IOException {
        Table table = read(text);
        assertThat(table.values()).isEqualTo(CLEAN);
        assertThat(table.names()).containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                DATA,
                "\uFEFF" + DATA,
                "A title\n" + DATA,
                "Some words of a title\n1.5 -2 30\n4 0.25 -6",
                "\"510\",\"520\",\"700\"\n" + DATA,
                "\"510\" \"520\" \"700\"\n\"1\" 1.5 -2 30\n\"2\" 4 0.25 -6",
                "\"1.5\",\"-2\",\"30\"\n\"4\",\"0.25\",\"-6\"",
                "+1.5,−2,3E1\n4.,.25,-6",
                ",0,1,target\n0,1.5,-2,30\n1,4,0.25,-6\n",
                ",0,1,2\n0,1.5,-2,30\n1,4,0.25,-6\n"
            })
    void theFirstRowOfNumbersIsData(String text) throws IOException {
        assertThat(read(text).values()).isEqualTo(CLEAN);
    }

    static Stream<Arguments> faultsNameTheirLine() {
        return Stream.of(
                argumentSet("empty cell", "a,b,c\n1,,3\n" + DATA, 2, "column 2 (\"b\") has no value"),
                argumentSet("empty first cell", ",5,3\n" + DATA, 1, "column 1 has no value"),
                argumentSet("short first row", "1,2\n" + DATA, 1, "column 3 has no value"),
                argumentSet("short row below a header", "a,b,c\n1\n" + DATA, 2, "column 2"),
                argumentSet("long row", DATA + "1,2,3,4\n", 3, "4 values"),
                argumentSet("word in the first row", "abc,2,3\n" + DATA, 1, "\"abc\""),
                argumentSet("first row all missing", "NA,NA,NA\n" + DATA, 1, "\"NA\""),
                argumentSet("first row all spoilt", "1%,$2,3 kg\n" + DATA, 1, "\"1%\""),
                argumentSet("missing below a header", "a,b,c\nnan,nan,nan\n" + DATA, 2, "\"nan\""),
                argumentSet("word below a header", "a,b,c\noops\n" + DATA, 2, "\"oops\""),
                argumentSet("two headers", "a,b,c\nkg,m,s\n" + DATA, 2, "both look like a header"),
                argumentSet("spreadsheet error", DATA + "#N/A,2,3\n", 3, "\"#N/A\""),
                argumentSet("spreadsheet error at the end", "1 2 3\n4 5 6\n7 8 #DIV/0!\n", 3, "#DIV/0!"),
                argumentSet("narrow column", DATA + "####,2,3\n", 3, "\"####\""),
                argumentSet("Java's suffix", DATA + "1d,2,3\n", 3, "\"1d\""),
                argumentSet("overflow", DATA + "1e999,2,3\n", 3, "range of a double"),
                argumentSet("footer", DATA + "\nTotal\n", 4, "\"Total\""),
                argumentSet("empty last column", "a,b,c,d\n1,2,3,\n4,5,6,\n", 2, "column 4 (\"d\") has no value"),
                argumentSet("decimal commas between commas", "a,b\n1,5,2,5\n3,5,4,5\n", 2, "names 2 columns"),
                argumentSet("header on two lines", "a,\"b\nb\",c\n# x\n\n1,x,3\n" + DATA, 5, "\"x\""),
                argumentSet("open quote", DATA + "\"1,2,3\n" + DATA, 3, "quotes"),
                argumentSet("thousands", "a,b\n\"1,234\",2\n3,4\n", 2, "two ways"),
                argumentSet("thousands with points", "1.234;2\n3;4\n", 1, "two ways"),
                argumentSet("two decimal marks", "1,5;2\n1.234;4\n", 2, "mix points and commas"),
                argumentSet("numbered columns", "0,1,2\n" + DATA, 1, "two ways"),
                argumentSet("years", "2019,2020,2021\n" + DATA, 1, "header = true or header = false"),
                argumentSet("years beside row numbers", ",2019,2020,2021\n0,1.5,2,3\n", 1, "two ways"),
                argumentSet("two years", "2019,2021\n" + "1.5,2\n".repeat(10), 1, "two ways"),
                argumentSet("years above counts", "2019,2020,2021\n12,7,31\n4,2020,9\n", 1, "two ways"),
                argumentSet("two falling years above counts", "2020,2010\n12,7\n", 1, "two ways"),
                argumentSet("numbers above counts", "1,2,3,4\n" + "5,1,1,2\n".repeat(10), 1, "two ways"),
                argumentSet("a pandas series", "0\n" + "1.5\n".repeat(10), 1, "two ways"),
                argumentSet("wavelengths", "410,450,520\n" + DATA.repeat(5), 1, "two ways"),
                argumentSet("a fine grid", "400.0,400.1,400.2,400.3\n1,2,4,3\n", 1, "two ways"),
                argumentSet("one empty cell in quotes", "x\n1\n\"\"\n2\n", 3, "missing = \"drop\""),
                argumentSet("empty cell between tabs", "1\t2\t3\n4\t\t6\n", 2, "column 2 has no value"),
                argumentSet("empty column between tabs", "a\tb\tc\n1\t\t3\n", 2, "has no value"),
                argumentSet("text", "a,b,c\nx,1,p\ny,2,q\n", 2, "categorical = [\"a\", \"c\"]"),
                argumentSet("rownames with fractions", "rownames,b,c\n" + DATA, 2, "ignore = [1]"),
                argumentSet("unnamed data", ",b,c\n" + DATA, 2, "two ways"),
                argumentSet("far down", DATA.repeat(500) + "1,?,3\n", 1001, "\"?\""));
    }

    @Test
    void aFirstRowOfWholeNumbersIsDataIfItIsLikeTheRest() throws IOException {
        assertThat(read("1990,1994\n1985,2001\n2003,2004\n").values().row(0)).containsExactly(1990, 1994);
        assertThat(read("1,2,3,4\n" + "5,6,7,8\n".repeat(10)).values().row(0)).containsExactly(1, 2, 3, 4);
    }

    @ParameterizedTest
    @MethodSource
    void faultsNameTheirLine(String text, int line, String cause) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("data.csv, line " + line + ":", cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n\n", "a,b,c\n", "# only a comment", "1|2\n3|4\n"})
    void aFileWithoutNumbersIsRefused(String text) {
        assertThatThrownBy(() -> read(text)).hasMessageContainingAll("data.csv", "no rows of numbers");
    }

    @Test
    void anotherEncodingIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), DATA, UTF_16);
        assertThatThrownBy(() -> Table.read(file)).hasMessageContaining("UTF-8");
    }

    @Test
    void bytesThatAreNotUtf8AreRefusedWithTheirLine() throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), "Title\r\nµ,b,c\n" + DATA, ISO_8859_1);
        assertThatThrownBy(() -> Table.read(file)).hasMessageContainingAll("line 2", "UTF-8");
    }

    @Test
    void arffAndLibsvmAreNamed() {
        assertThatThrownBy(() -> read("% it's \"x\n@RELATION iris\n@attribute a real\n@data\n" + DATA))
                .hasMessageContaining("ARFF");
        assertThatThrownBy(() -> read("+1 1:0.5 3:-2\n-1 2:1\n")).hasMessageContaining("LIBSVM");
    }

    @Test
    void aWrittenTableReadsBackWhateverItsNames() throws IOException {
        for (List<String> names : List.of(List.of("rownames", "b", "c"), List.of("5%", "1e3", "NA"))) {
            var text = new StringWriter();
            new Csv(names, CLEAN).writeTo(text);
            assertThat(Csv.read(Files.writeString(folder.resolve("data.csv"), text.toString())))
                    .isEqualTo(new Csv(names, CLEAN));
        }
    }

    @Test
    void singleRowsAndColumnsAndTheIdentityAreData() throws IOException {
        assertThat(read("Title\nthe label\n0\n1.5\n").values()).isEqualTo(Matrix.wrap(2, 1, new double[] {0, 1.5}));
        assertThat(read("0,1,2").values()).isEqualTo(Matrix.of(new double[] {0, 1, 2}));
        assertThat(read("0,1\n1,0").values()).isEqualTo(Matrix.wrap(2, 2, new double[] {0, 1, 1, 0}));
        assertThat(read("1,2,3\n4,5,6").values().rows()).isEqualTo(2);
        assertThat(read("0.0,1,2,3\n4.5,1,6,2").values().rows()).isEqualTo(2);
        assertThat(read("\"1,5\",\"2,5\"\n3,4").values().rows()).isEqualTo(2);
        assertThat(read("1,234;2\n").values()).isEqualTo(Matrix.of(new double[] {1.234, 2}));
    }

    @Test
    void whatIsSkippedIsNotedAndLinesAreRemembered() throws IOException {
        Table table = read("Title\n\n,a,b\n0,1,2\n\n1,3,4\n");
        assertThat(table.notes()).hasSize(2).anyMatch(note -> note.contains("row numbers"));
        assertThat(table.line(1)).isEqualTo(6);
    }

    @Test
    void columnsAreFoundByName() throws IOException {
        Table table = read("Age,x,X,dose,dose\n1,2,3,4,5\n");
        assertThat(table.column("age")).isZero();
        assertThat(table.column("X")).isEqualTo(2);
        assertThatThrownBy(() -> table.column("dose")).hasMessageContaining("2 columns");
        assertThatThrownBy(() -> table.column("aeg")).hasMessageContaining("Did you mean \"Age\"");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aWrittenTableReadsBackToTheSameBits(long seed) throws IOException {
        var random = new SplittableRandom(seed);
        Matrix values = Matrix.from(3000, 2, (i, j) -> Math.scalb(random.nextGaussian(), random.nextInt(-1060, 1020)));
        var text = new StringWriter();
        new Csv(List.of("w1", "w2"), values).writeTo(text);
        assertThat(read(text.toString()).values()).isEqualTo(values);
    }

    private Table read(String text) throws IOException {
        return Table.read(Files.writeString(folder.resolve("data.csv"), text));
    }
}
