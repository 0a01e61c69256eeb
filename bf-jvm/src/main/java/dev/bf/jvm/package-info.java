/** The JVM engine, which turns the IR into bytecode. */
@NullMarked
package dev.bf.jvm;

import org.jspecify.annotations.NullMarked;
