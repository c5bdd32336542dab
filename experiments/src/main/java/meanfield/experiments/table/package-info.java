/**
 * Tables of numbers, as spreadsheets, NumPy, pandas and R save them.
 *
 * <p>{@link meanfield.experiments.table.Table#read} is the one reader. It works in three steps: {@code Rows} drops the
 * comments, finds the separator and has a CSV library split the lines; {@code Layout} tells titles, the header and the
 * data apart; and {@code TableReader} turns the cells into numbers. No step guesses: a row that may be data is never
 * skipped unasked, and a file that can be read in two ways is refused. {@link meanfield.experiments.table.TableOptions}
 * holds what only the user can say: whether there is a header, and what becomes of text and of missing values.
 *
 * <pre>{@code
 * Table table = Table.read(Path.of("patients.csv"));
 * Matrix values = table.values();
 * int label = table.column("progression");
 * }</pre>
 *
 * <p>{@link meanfield.experiments.table.Csv} writes a table in the plainest of these forms.
 */
@NullMarked
package meanfield.experiments.table;

import org.jspecify.annotations.NullMarked;
