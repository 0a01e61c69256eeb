/** What the code of every processor is made of: operands, labels and symbols. */
@NullMarked
package dev.bf.backend.elf.internal.code;

import org.jspecify.annotations.NullMarked;
