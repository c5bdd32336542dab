/**
 * One HTML file that needs nothing else: a finding, and then figures and tables.
 *
 * <p>A {@link meanfield.experiments.report.page.Page} knows nothing of experiments. Its figures are plain SVG, so it can be
 * read with scripts off; its script only adds the values on hover and the buttons that save a figure.
 * {@link meanfield.experiments.report.page.PageFiles} puts a page and its figures on the disk.
 */
@NullMarked
package meanfield.experiments.report.page;

import org.jspecify.annotations.NullMarked;
