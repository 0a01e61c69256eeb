package dev.bf.api;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import org.jspecify.annotations.Nullable;

/** A stopwatch for one thread's processor time. Any thread may read it. */
final class CpuClock {
  /** Null if nothing is measured, which spares a JVM's first run the loading of its classes. */
  private final @Nullable ThreadMXBean threads;

  private @Nullable Thread running;
  private long startedAt;
  private long earlier;

  CpuClock(boolean measures) {
    threads = measures ? ManagementFactory.getThreadMXBean() : null;
  }

  /** Counts the current thread's time from now on. */
  synchronized void start() {
    running = Thread.currentThread();
    startedAt = timeOf(running);
  }

  synchronized void stop() {
    earlier = nanos();
    running = null;
  }

  synchronized long nanos() {
    return running == null ? earlier : earlier + timeOf(running) - startedAt;
  }

  @SuppressWarnings("deprecation") // Java 17 has no threadId.
  private long timeOf(Thread thread) {
    return threads == null ? 0 : threads.getThreadCpuTime(thread.getId());
  }
}
