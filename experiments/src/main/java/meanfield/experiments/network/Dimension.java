package meanfield.experiments.network;

import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;

/** The dimension of the inputs. The first setting that implies it fixes it, and the others must agree. */
final class Dimension {
    private static final String KEY = "dimension";
    private static final int LARGEST = 1_000_000;

    private final Section network;
    private int value;
    private String source = "";

    Dimension(Section network) {
        this.network = network;
        if (network.has(KEY)) {
            value = read();
            source = "network.dimension is " + value;
        }
    }

    /** Takes note that a setting gives rows of this many things, such as "inputs". */
    void require(Setting setting, int size, String things) {
        if (value == 0) {
            value = size;
            source = setting.name() + " gives dimension " + size;
        } else if (size != value) {
            throw setting.error("each row has " + size + " " + things + ", but " + source + "; make them agree");
        }
    }

    /** Returns the dimension and records it among the settings, or refuses if nothing has given it. */
    int settle() {
        return value == 0 ? read() : network.get(KEY, value).count(1, LARGEST);
    }

    private int read() {
        return network.get(KEY).count(1, LARGEST);
    }
}
