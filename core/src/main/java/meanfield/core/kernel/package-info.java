/**
 * The hot loops. {@link meanfield.core.kernel.Kernels} is a handful of array primitives with a Vector API
 * implementation and a plain twin that gives the same bits. {@link meanfield.core.kernel.Elementwise} builds the
 * special functions from them.
 *
 * <p>A sum over pairs of points, such as Σ_j g(w_i·v_j) v_j, goes through {@link meanfield.core.kernel.Tiles}: one
 * {@link meanfield.core.kernel.Tile} of inner products is computed, mapped and accumulated while it is in cache, so no
 * matrix of all pairs ever exists.
 */
@NullMarked
package meanfield.core.kernel;

import org.jspecify.annotations.NullMarked;
