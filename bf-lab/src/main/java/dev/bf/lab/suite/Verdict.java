package dev.bf.lab.suite;

import java.time.Duration;

/**
 * How one case went.
 *
 * @param files the case
 * @param passed whether the program ended, and wrote the right output
 * @param message why it failed, in one or more lines; for a pass, a note or nothing
 * @param time how long it took
 */
public record Verdict(CaseFiles files, boolean passed, String message, Duration time) {}
