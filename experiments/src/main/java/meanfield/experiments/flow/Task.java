package meanfield.experiments.flow;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import meanfield.core.Progress;
import meanfield.experiments.result.Result;

/** What one optional table of a flow experiment asks for. */
interface Task {
    /** Computes, with the model if the experiment trains or loads one, and adds what it finds to the result. */
    void run(Optional<Model> model, Result.Builder result, Progress progress);

    /** Returns an empty node for {@code result.json}, which keeps its keys in order. */
    static Map<String, Object> node() {
        return new LinkedHashMap<>();
    }
}
