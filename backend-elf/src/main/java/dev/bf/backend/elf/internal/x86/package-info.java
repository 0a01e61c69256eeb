/** x86-64: instruction selection, encoding and vector scans. */
@NullMarked
package dev.bf.backend.elf.internal.x86;

import org.jspecify.annotations.NullMarked;
