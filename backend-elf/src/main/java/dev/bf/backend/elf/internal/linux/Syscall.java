package dev.bf.backend.elf.internal.linux;

/** The system calls that the runtime makes, which Linux has on every processor. */
enum Syscall {
  READ,
  WRITE,
  MMAP,
  MPROTECT,
  RT_SIGACTION,
  RT_SIGPROCMASK,
  RT_SIGRETURN,
  IOCTL,
  SETITIMER,
  GETPID,
  KILL,
  EXIT_GROUP,
  PPOLL,
  MINCORE,
  PRCTL,
  CLOCK_GETTIME
}
