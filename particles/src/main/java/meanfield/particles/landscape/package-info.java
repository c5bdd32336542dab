/**
 * The loss of a network as a function of its neurons, for each kind of data, with the derivatives that the dynamics
 * and its linearisation need. It knows nothing of the sphere's geometry or of time. This package is internal.
 */
@NullMarked
package meanfield.particles.landscape;

import org.jspecify.annotations.NullMarked;
