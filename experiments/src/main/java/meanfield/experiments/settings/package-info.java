/**
 * Typed access to the keys of an experiment.
 *
 * <p>{@link meanfield.experiments.settings.Keys} lists what a kind of experiment knows, and refuses any other key before
 * a value is read, so that a misspelt key is reported as misspelt and not as missing. A {@link
 * meanfield.experiments.settings.Section} is one table of the file, and hands out {@link
 * meanfield.experiments.settings.Setting}s:
 *
 * <pre>{@code
 * Section time = root.section("time");
 * double end = time.get("end").real();
 * int steps = time.get("steps", 100).count(1, 100_000);
 * }</pre>
 *
 * <p>Reading a setting checks it and writes it down, so {@link meanfield.experiments.settings.Settings#filled()} is the
 * experiment with its defaults filled in. A key that was given and never read does not apply, and is an error too.
 */
@NullMarked
package meanfield.experiments.settings;

import org.jspecify.annotations.NullMarked;
