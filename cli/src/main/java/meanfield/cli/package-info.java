/**
 * The command line: it parses arguments, shows progress and prints, and leaves all else to the libraries.
 *
 * <p>{@link meanfield.cli.Main} lists the commands, each a class of its own. A command throws, and {@code Failures} turns
 * what it threw into a message and an exit status: 2 for wrong input, 1 for anything else. Results go to standard output,
 * and progress and messages to standard error.
 */
@NullMarked
package meanfield.cli;

import org.jspecify.annotations.NullMarked;
