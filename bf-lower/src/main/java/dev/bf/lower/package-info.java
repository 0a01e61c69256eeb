/** Gives an optimised program the shape that suits a target: see {@link dev.bf.lower.Lowering}. */
@NullMarked
package dev.bf.lower;

import org.jspecify.annotations.NullMarked;
