package dev.bf.cli.internal;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Guards a run on the current thread. If the JVM is told to stop meanwhile, the guard interrupts
 * the run, which then writes its output so far, and lets the process die by the same signal.
 */
final class SignalGuard extends Thread {
  /** Longer than any engine waits for its output to be taken. */
  private static final long PATIENCE_SECONDS = 3;

  private final Thread running = Thread.currentThread();
  private final CountDownLatch ended = new CountDownLatch(1);

  private SignalGuard() {}

  static SignalGuard ofThisThread() {
    SignalGuard guard = new SignalGuard();
    Runtime.getRuntime().addShutdownHook(guard);
    return guard;
  }

  /** Says that the run is over. After a signal it never returns, so nothing more is reported. */
  void release() {
    ended.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(this);
    } catch (IllegalStateException stopping) {
      while (true) {
        Thread.interrupted();
        LockSupport.park();
      }
    }
  }

  @Override
  public void run() {
    try {
      running.interrupt();
      ended.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
      // The JVM tells which signal it got only by the name of the thread that handles it.
      for (Thread thread : getAllStackTraces().keySet()) {
        String name = thread.getName();
        if (name.startsWith("SIG") && name.endsWith(" handler")) {
          dieBy(name.substring("SIG".length(), name.indexOf(' ')));
        }
      }
    } catch (InterruptedException | IOException | ReflectiveOperationException e) {
      // The JVM then exits with the status that a shell gives to the signal.
    }
  }

  /**
   * A shell leaves a loop or a script at Ctrl+C only if its command died by the signal. The JDK's
   * classes for signals draw a warning unless used by reflection, and raise only handled ones.
   */
  private static void dieBy(String name)
      throws ReflectiveOperationException, IOException, InterruptedException {
    Class<?> signals = Class.forName("sun.misc.Signal");
    Class<?> handlers = Class.forName("sun.misc.SignalHandler");
    Object signal = signals.getConstructor(String.class).newInstance(name);
    Object usual = handlers.getField("SIG_DFL").get(null);
    signals.getMethod("handle", signals, handlers).invoke(null, signal, usual);
    new ProcessBuilder("/bin/sh", "-c", "kill -s \"$0\" $PPID", name).start().waitFor();
  }
}
