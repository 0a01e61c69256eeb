/** The native target. */
@NullMarked
package dev.bf.backend.elf;

import org.jspecify.annotations.NullMarked;
