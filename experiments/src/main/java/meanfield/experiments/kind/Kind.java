package meanfield.experiments.kind;

import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;

/** A kind of experiment. */
public interface Kind {
    /** Returns the value of {@code kind} that chooses it. */
    String name();

    /** Returns every key that its files may have, {@code kind} aside. */
    Keys keys();

    /** Reads and checks all the settings and their tables, and computes nothing that takes long. */
    Job read(Section root);
}
