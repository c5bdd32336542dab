/**
 * The report of a run: its finding in a sentence, and then its figures.
 *
 * <p>Start from {@link meanfield.experiments.report.Report}. A report is made from the files of a result and computes
 * nothing new, so it can be made again at any time, and its failure cannot harm the results. This package decides what is
 * shown and said; {@code figure} draws it, and {@code page} lays it out and saves it.
 */
@NullMarked
package meanfield.experiments.report;

import org.jspecify.annotations.NullMarked;
