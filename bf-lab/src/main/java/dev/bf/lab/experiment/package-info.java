/** Runs programs through chains, to compare them or to bootstrap a compiler. */
@NullMarked
package dev.bf.lab.experiment;

import org.jspecify.annotations.NullMarked;
