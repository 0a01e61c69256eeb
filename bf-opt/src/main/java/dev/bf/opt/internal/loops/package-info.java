/** Recognises kinds of loop, and solves them. */
@NullMarked
package dev.bf.opt.internal.loops;

import org.jspecify.annotations.NullMarked;
