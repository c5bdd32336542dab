package meanfield.experiments.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.Figure;
import meanfield.experiments.report.figure.Plot;
import meanfield.experiments.report.figure.Trace;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.table.Csv;
import meanfield.experiments.table.Spread;

/** The figures under one heading, of which a run may have all, some or none. */
final class Plots {
    private static final int MOST_IN_A_BUNDLE = 32;

    private final List<Figure> figures = new ArrayList<>();

    /** Adds a plot over time of the traces that there are, unless there are none. */
    Plots overTime(Caption caption, Axis y, List<Optional<Trace>> wanted) {
        return plot(caption, y, wanted.stream().flatMap(Optional::stream).toList());
    }

    Plots plot(Caption caption, Axis y, List<Trace> traces) {
        return traces.isEmpty() ? this : add(new Plot(caption, SavedRun.TIME, y, traces));
    }

    Plots add(Figure figure) {
        figures.add(figure);
        return this;
    }

    /** Puts the figures on a page, after their heading if there are any. */
    void addTo(Page page, String heading) {
        if (!figures.isEmpty()) {
            addTo(page.heading(heading));
        }
    }

    void addTo(Page page) {
        figures.forEach(page::figure);
    }

    /** Returns words such as "1 neuron" and "2,000 samples". */
    static String counted(long count, String thing) {
        return String.format(Locale.ROOT, "%,d %s%s", count, thing, count == 1 ? "" : "s");
    }

    /** Returns a faint line for each of a table's columns from one on, or for some of them evenly spread. */
    static List<Trace> bundle(Csv table, int first, String thing) {
        int count = table.names().size() - first;
        int[] drawn = Spread.indices(count, MOST_IN_A_BUNDLE);
        String label = (drawn.length < count ? drawn.length + " of the " : "") + counted(count, thing);
        double[] times = table.column(0);
        return Arrays.stream(drawn)
                .mapToObj(k -> Trace.faint(label, Colour.BLUE, times, table.column(first + k))
                        .withKey(table.names().get(first + k)))
                .toList();
    }
}
