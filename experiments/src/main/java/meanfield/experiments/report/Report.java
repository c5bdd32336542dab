package meanfield.experiments.report;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import meanfield.experiments.io.InputException;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.result.Provenance;
import meanfield.experiments.result.Result;
import meanfield.experiments.result.ResultFile;
import meanfield.experiments.settings.Setting;
import meanfield.experiments.settings.Settings.Input;
import meanfield.experiments.sweep.Sweep;
import meanfield.experiments.sweep.SweepResult;

/** Makes the page of a run or a sweep from its folder. {@link meanfield.experiments.report.page.PageFiles} saves it. */
public final class Report {
    private static final Map<String, Function<SavedRun, Story>> KINDS =
            Map.of("network", NetworkStory::new, "system", PropagatorStory::new, "flow", FlowStory::new);

    private static final int MOST_LINES = 80;
    private static final int LONGEST_LINE = 240;

    private Report() {}

    /**
     * Reads the results in a folder.
     *
     * @throws InputException if there are none, or they are damaged
     */
    public static Page of(Path folder) {
        Map<String, Object> experiment =
                ResultFile.read(folder.resolve(Result.RESULT_FILE)).provenance().settings();
        return Sweep.isIn(experiment)
                ? of(folder, SweepResult.read(folder))
                : of(folder, new SavedRun(folder, Map.of()));
    }

    /** Returns the same page for a result that was just saved there, without reading its tables back. */
    public static Page of(Path folder, Result saved) {
        return of(folder, new SavedRun(folder, saved.tables()));
    }

    /** Returns the same page for a sweep that was just saved there. */
    public static Page of(Path folder, SweepResult sweep) {
        Provenance provenance =
                ResultFile.read(folder.resolve(Result.RESULT_FILE)).provenance();
        return page(folder, new SweepStory(sweep), Optional.of(sweep.description()), sweep.notes())
                .paragraph("The folder of the results has every number, and result.json runs the sweep again.")
                .listing(listing(provenance));
    }

    private static Page page(Path folder, Story story, Optional<String> description, List<String> notes) {
        var page = new Page(String.valueOf(folder.toAbsolutePath().normalize().getFileName()), story.finding());
        description.ifPresent(line -> page.paragraph(line + "."));
        page.notes(notes);
        story.tell(page);
        return page.heading("The experiment");
    }

    private static Page of(Path folder, SavedRun run) {
        Story story = run.entry("experiment").get("kind").choice(KINDS).apply(run);
        return page(folder, story, run.find("description").map(Setting::text), run.notes())
                .paragraph("Run by meanfield "
                        + run.find("program_version").map(Setting::text).orElse("")
                        + ". The folder of the results has every number, and result.json runs the experiment again.")
                .listing(listing(run.provenance()));
    }

    /** Returns a line for each setting, cut short where it is long. A page is mailed, so it names no folder. */
    private static List<String> listing(Provenance provenance) {
        Map<String, String> leaves = provenance.flattened();
        provenance
                .inputs()
                .forEach((key, input) -> leaves.put(key, input.file() + " (SHA-256 " + input.sha256() + ")"));
        Stream<String> lines = leaves.entrySet().stream()
                .limit(MOST_LINES)
                .map(leaf -> withoutFolders(leaf.getKey() + " = " + leaf.getValue(), provenance))
                .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line);
        return Stream.concat(lines, leaves.size() > MOST_LINES ? Stream.of("…") : Stream.empty())
                .toList();
    }

    private static String withoutFolders(String line, Provenance provenance) {
        return provenance.inputs().values().stream()
                .map(Input::file)
                .reduce(line, (text, file) -> text.replace(file, file.replaceFirst("(?s).*[/\\\\]", "")));
    }
}
