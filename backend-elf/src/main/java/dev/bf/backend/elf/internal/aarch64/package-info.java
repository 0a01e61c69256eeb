/** AArch64: instruction selection, encoding and NEON scans. */
@NullMarked
package dev.bf.backend.elf.internal.aarch64;

import org.jspecify.annotations.NullMarked;
