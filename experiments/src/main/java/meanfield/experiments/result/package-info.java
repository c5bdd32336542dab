/**
 * What a run found, and how it is kept.
 *
 * <p>A job fills a {@link meanfield.experiments.result.Result}: series over time, entries for {@code result.json}, further
 * tables and notes. A {@link meanfield.experiments.result.Provenance} says which experiment they came from. A {@link
 * meanfield.experiments.result.ResultFolder} is claimed before the run, which is when anything that could be overwritten
 * is refused, and takes the files after it.
 */
@NullMarked
package meanfield.experiments.result;

import org.jspecify.annotations.NullMarked;
