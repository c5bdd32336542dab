/**
 * {@code kind = "system"}: the propagators of J′ = D J and Ψ′ = (D − H) Ψ, for matrices typed into the file or for a
 * named example.
 *
 * <p>{@link meanfield.experiments.system.SystemKind} reads the entries, and {@code NamedExamples} the examples.
 */
@NullMarked
package meanfield.experiments.system;

import org.jspecify.annotations.NullMarked;
