/** The common commands without a JVM. TeaVM turns this into C, and a C compiler into a program. */
@NullMarked
package dev.bf.start;

import org.jspecify.annotations.NullMarked;
