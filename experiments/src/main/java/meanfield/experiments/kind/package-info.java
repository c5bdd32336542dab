/**
 * What a kind of experiment is, and the tables that several kinds share.
 *
 * <p>A {@link meanfield.experiments.kind.Kind} names its keys and reads them into a {@link
 * meanfield.experiments.kind.Job}. All checking of input happens while reading, and all computing in the job. {@link
 * meanfield.experiments.kind.TimeSettings} and {@link meanfield.experiments.kind.AnalysisSettings} read the tables
 * {@code [time]} and {@code [analysis]}.
 */
@NullMarked
package meanfield.experiments.kind;

import org.jspecify.annotations.NullMarked;
