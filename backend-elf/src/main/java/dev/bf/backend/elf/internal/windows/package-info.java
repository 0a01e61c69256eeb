/** The runtime on Windows, and its format of executable. */
@NullMarked
package dev.bf.backend.elf.internal.windows;

import org.jspecify.annotations.NullMarked;
