/** The Linux runtime and the ELF file. */
@NullMarked
package dev.bf.backend.elf.internal.linux;

import org.jspecify.annotations.NullMarked;
