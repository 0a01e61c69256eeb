/** The optimiser's insides, which may change at any time. */
@NullMarked
package dev.bf.opt.internal;

import org.jspecify.annotations.NullMarked;
