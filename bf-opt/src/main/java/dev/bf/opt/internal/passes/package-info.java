/** The passes, and their table. They build on {@code loops} and {@code analysis}. */
@NullMarked
package dev.bf.opt.internal.passes;

import org.jspecify.annotations.NullMarked;
