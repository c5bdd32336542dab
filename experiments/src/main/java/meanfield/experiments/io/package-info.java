/**
 * What every reader of a user's file needs.
 *
 * <p>A {@link meanfield.experiments.io.TextFile} is a file's text with the digest of its bytes. {@link
 * meanfield.experiments.io.Documents} turns TOML and JSON into plain maps and lists. Whatever is the user's to put right
 * is an {@link meanfield.experiments.io.InputException}, whose message is fit to print as it is.
 */
@NullMarked
package meanfield.experiments.io;

import org.jspecify.annotations.NullMarked;
