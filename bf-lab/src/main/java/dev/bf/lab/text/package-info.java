/** Tools that only read a source: they run nothing, and are also compiled for the playground. */
@NullMarked
package dev.bf.lab.text;

import org.jspecify.annotations.NullMarked;
