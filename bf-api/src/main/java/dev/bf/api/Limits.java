package dev.bf.api;

import dev.bf.ir.Machine;
import java.time.Duration;

/**
 * What one run may use. Its memory is bounded by the {@linkplain Machine#tapeSize tape size}.
 *
 * @param time the time on the clock, waiting for input and output included
 * @param cpu the processor time of the program itself, without generating its code
 * @param steps the iterations of loops and strides of scans that are left after optimising
 * @param output the bytes written
 */
public record Limits(Duration time, Duration cpu, long steps, long output) {
  private static final Duration FOREVER = Duration.ofNanos(Long.MAX_VALUE);

  /** No limits. */
  public static final Limits NONE = new Limits(FOREVER, FOREVER, Long.MAX_VALUE, Long.MAX_VALUE);

  /** Checks that no limit is negative. */
  public Limits {
    if (time.isNegative() || cpu.isNegative() || steps < 0 || output < 0) {
      throw new IllegalArgumentException("a limit cannot be negative");
    }
    time = time.compareTo(FOREVER) < 0 ? time : FOREVER;
    cpu = cpu.compareTo(FOREVER) < 0 ? cpu : FOREVER;
  }

  /** These limits with another time. */
  public Limits withTime(Duration limit) {
    return new Limits(limit, cpu, steps, output);
  }

  /** These limits with another processor time. */
  public Limits withCpu(Duration limit) {
    return new Limits(time, limit, steps, output);
  }

  /** These limits with another number of steps. */
  public Limits withSteps(long limit) {
    return new Limits(time, cpu, limit, output);
  }

  /** These limits with another number of bytes of output. */
  public Limits withOutput(long limit) {
    return new Limits(time, cpu, steps, limit);
  }

  /** Whether the time is limited. */
  public boolean limitsTime() {
    return !time.equals(FOREVER);
  }

  /** Whether the processor time is limited. */
  public boolean limitsCpu() {
    return !cpu.equals(FOREVER);
  }

  /** Whether the steps are limited. */
  public boolean limitsSteps() {
    return steps != Long.MAX_VALUE;
  }
}
