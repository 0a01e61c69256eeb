/** Turns a source into IR, with the edges of its tape and its encoding spelt out. */
@NullMarked
package dev.bf.ir.parse;

import org.jspecify.annotations.NullMarked;
