package meanfield.experiments.kind;

import java.util.List;
import meanfield.core.Progress;
import meanfield.experiments.result.Result;

/** A computation whose input has been checked. */
public interface Job {
    /** Returns one line that says what is computed. */
    String description();

    /** Returns the names of the files that it adds to {@code result.json} and {@code series.csv}. */
    List<String> files();

    /** Computes, and adds what it finds to the result. */
    void run(Result.Builder result, Progress progress);
}
