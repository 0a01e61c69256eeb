/** What the passes can find out about statements and the tape. */
@NullMarked
package dev.bf.opt.internal.analysis;

import org.jspecify.annotations.NullMarked;
