package dev.bf.spi.internal;

/**
 * What a backend has asked for beyond spelling each node as it stands.
 *
 * @param maxLocals the most cells that a loop may keep in temporaries
 * @param walks whether walks are unrolled
 * @param searches whether a loop that seeks a run of zeros becomes a scan
 */
public record Tuning(int maxLocals, boolean walks, boolean searches) {}
