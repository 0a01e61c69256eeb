/** What suits any processor and system: the survey, register allocation and control flow. */
@NullMarked
package dev.bf.backend.elf.internal.flow;

import org.jspecify.annotations.NullMarked;
