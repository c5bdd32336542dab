package meanfield.cli;

import java.io.PrintWriter;

/** The JDK's module of vector instructions, which the launchers add for the commands that compute. */
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    static void warnIfMissing(PrintWriter err) {
        if (ModuleLayer.boot().findModule(NAME).isEmpty()) {
            err.println("meanfield: this Java runs without the module " + NAME
                    + ", so large jobs take several times as long");
        }
    }
}
