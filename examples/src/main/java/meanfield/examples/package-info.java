/** Short programs that call the library. {@code examples/run FirstExperiment} runs one, and the tests run them all. */
@NullMarked
package meanfield.examples;

import org.jspecify.annotations.NullMarked;
