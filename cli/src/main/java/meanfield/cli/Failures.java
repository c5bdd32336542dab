package meanfield.cli;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import meanfield.core.Memory;
import meanfield.core.NumericalException;
import meanfield.core.TooLargeException;
import meanfield.experiments.io.InputException;
import picocli.CommandLine.ExitCode;

/** What the user sees of a failure. Only a fault in the program itself gets a stack trace. */
final class Failures {
    private Failures() {}

    /** Prints the failure, and returns the exit status. */
    static int report(Throwable failure, PrintWriter err) {
        if (failure instanceof InputException || failure instanceof TooLargeException) {
            err.println("meanfield: " + failure.getMessage());
            return ExitCode.USAGE;
        }
        if (failure instanceof ReportOption.Failure) {
            err.println("meanfield: " + failure.getMessage());
        } else if (failure instanceof NumericalException || failure instanceof UncheckedIOException) {
            err.println("meanfield: the run failed: " + failure.getMessage());
        } else if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
            err.printf(
                    Locale.ROOT,
                    "meanfield: the run failed: it needs more than the %.1f GiB of memory that the JVM may use; make the"
                            + " job smaller, or allow more, as in JAVA_OPTS=-Xmx16g%n",
                    Memory.limit() / Memory.GIB);
        } else {
            err.println("meanfield: this is a fault in the program; please report it with the lines below");
            failure.printStackTrace(err);
        }
        return ExitCode.SOFTWARE;
    }
}
