/** Tests programs against the inputs and outputs that are saved beside them. */
@NullMarked
package dev.bf.lab.suite;

import org.jspecify.annotations.NullMarked;
