/** Spells out what a machine adds to the eight commands: the ends of its tape, and its encoding. */
@NullMarked
package dev.bf.ir.internal.machine;

import org.jspecify.annotations.NullMarked;
