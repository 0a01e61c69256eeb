/** Counts where the work of a run goes. */
@NullMarked
package dev.bf.lab.profile;

import org.jspecify.annotations.NullMarked;
