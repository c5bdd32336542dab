/**
 * The table {@code [sweep]}. A {@link meanfield.experiments.sweep.grid.Grid} numbers the combinations of its values, and
 * writes each into a copy of the document. It knows no key: the experiment checks what comes out.
 */
@NullMarked
package meanfield.experiments.sweep.grid;

import org.jspecify.annotations.NullMarked;
