/** Follows a run command by command, to find what it needs from a machine. */
@NullMarked
package dev.bf.lab.trace;

import org.jspecify.annotations.NullMarked;
