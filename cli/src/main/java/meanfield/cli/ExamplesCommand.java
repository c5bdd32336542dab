package meanfield.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import meanfield.experiments.io.Spelling;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code meanfield examples}. */
@Command(
        name = "examples",
        description = "List the experiments that come with the program, or copy one out as a start.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExamplesCommand implements Runnable {
    private static final int LIST_WIDTH = 100;

    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description = "The experiment to copy, with the tables that it reads. No file is ever replaced.")
    @Nullable
    String name;

    @Option(names = "--out", paramLabel = "DIR", description = "The folder to copy into. Default: the current one.")
    @Nullable
    Path out;

    @Override
    public void run() {
        if (name != null) {
            copy(name.replaceFirst("\\.toml$", ""), out == null ? Path.of("") : out);
        } else if (out == null) {
            list();
        } else {
            throw new ParameterException(spec.commandLine(), "--out needs the NAME of an experiment to copy");
        }
    }

    private void list() {
        var summaries = new LinkedHashMap<String, String>();
        Example.all().forEach(example -> summaries.put(example.name(), example.summary()));
        spec.usageMessage().width(LIST_WIDTH).longOptionsMaxWidth(LIST_WIDTH / 3);
        PrintWriter printer = spec.commandLine().getOut();
        printer.print(spec.commandLine().getHelp().createTextTable(summaries));
        printer.printf("%nCopy one with: meanfield examples NAME%n");
    }

    private void copy(String wanted, Path folder) {
        Example example = Example.all().stream()
                .filter(candidate -> ("/" + candidate.name()).endsWith("/" + wanted))
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        spec.commandLine(),
                        "There is no example " + Spelling.quote(wanted) + ". " + Spelling.suggest(wanted, names())));
        List<Path> files = example.copyInto(folder);
        PrintWriter printer = spec.commandLine().getOut();
        files.forEach(printer::println);
        String experiment = files.get(0).toString();
        printer.printf(
                "%nRun it with: meanfield run %s%n", experiment.contains(" ") ? '"' + experiment + '"' : experiment);
    }

    private static List<String> names() {
        return Example.all().stream().map(Example::name).toList();
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return names().iterator();
        }
    }
}
