// The native start's process. It is called as: THIS LAUNCHER ARGUMENTS...
#define _GNU_SOURCE
#include "host.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { FIRST_ARGUMENT = 2 };

static int count;
static char **arguments;
static char **jvm_environment;

static int source = -1;
static struct stat source_status;
static off_t source_start;

// This also serves as a signal handler, so it allocates nothing.
void host_hand_over(void) {
  static const char failure[] = "bf: cannot start /bin/sh\n";
  arguments[0] = "sh";
  execve("/bin/sh", arguments, jvm_environment);
  (void)!write(STDERR_FILENO, failure, sizeof failure - 1);
  _exit(EXIT_FAILURE);
}

static void require(bool condition) {
  if (!condition) host_hand_over();
}

static void on_fault(int signal) {
  (void)signal;
  host_hand_over();
}

// A full stack, a division by zero, a source that shrinks while it is read: the JVM has words for
// all of these.
static void hand_over_at_faults(void) {
  static char stack[1 << 16];
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK | SA_NODEFER};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigaction(faults[i], &action, NULL);
}

// The environment with BF_START=jvm in place of any other BF_START.
static char **environment_for_jvm(void) {
  size_t size = 0;
  while (environ[size]) size++;
  char **copy = calloc(size + 2, sizeof *copy);
  if (!copy) abort();
  char **next = copy;
  *next++ = "BF_START=jvm";
  for (char **entry = environ; *entry; entry++) {
    if (strncmp(*entry, "BF_START=", strlen("BF_START=")) != 0) *next++ = *entry;
  }
  return copy;
}

int main(int argc, char **argv) {
  if (argc < FIRST_ARGUMENT) {
    fputs("bf: this program is started by bin/bf\n", stderr);
    return 2;
  }
  count = argc;
  arguments = argv;
  jvm_environment = environment_for_jvm();
  hand_over_at_faults();
  heap_reserve();
  java_main(1, argv);
  host_hand_over();
}

void *host_architecture(void) {
  static struct utsname system;
  require(uname(&system) == 0);
  return strcmp(system.machine, "x86_64") == 0 ? "amd64" : system.machine;
}

int host_argument_count(void) { return count - FIRST_ARGUMENT; }

void *host_argument(int index) { return arguments[FIRST_ARGUMENT + index]; }

// To write past ulimit -f would be fatal, even to a file in memory.
static void require_file_size(rlim_t size) {
  struct rlimit limit;
  require(getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >= size);
}

static bool write_all(int file, const char *bytes, size_t size) {
  for (ssize_t written; size > 0; bytes += written, size -= written) {
    if ((written = write(file, bytes, size)) <= 0) return false;
  }
  return true;
}

// A pipe can be read only once. So its content becomes standard input, for the JVM to read again.
static void keep_piped_input(int max_size) {
  static char buffer[1 << 16];
  require_file_size(max_size + sizeof buffer);
  require(!(fcntl(STDIN_FILENO, F_GETFL) & O_NONBLOCK));
  int copy = memfd_create("input", MFD_CLOEXEC);
  require(copy >= 0);
  for (ssize_t size = 1, total = 0; size > 0 && total <= max_size; total += size) {
    size = read(STDIN_FILENO, buffer, sizeof buffer);
    if (size < 0 || !write_all(copy, buffer, size)) {
      perror("bf: cannot read <stdin>");
      _exit(EXIT_FAILURE);
    }
  }
  lseek(copy, 0, SEEK_SET);
  dup2(copy, STDIN_FILENO);
}

int host_open_source(const char *file, int max_size) {
  if (strcmp(file, "-") == 0) {
    source = STDIN_FILENO;
    require(fstat(source, &source_status) == 0);
    if (S_ISFIFO(source_status.st_mode) || S_ISSOCK(source_status.st_mode)) {
      keep_piped_input(max_size);
    }
  } else {
    // Merely to open a named pipe would disturb its writer.
    require(stat(file, &source_status) == 0 && S_ISREG(source_status.st_mode));
    source = open(file, O_RDONLY | O_CLOEXEC);
  }
  require(fstat(source, &source_status) == 0 && S_ISREG(source_status.st_mode));
  source_start = lseek(source, 0, SEEK_CUR);
  off_t size = source_status.st_size - source_start;
  // Files in /proc are longer than they claim.
  require(size >= 0 && size <= max_size && pread(source, &(char){0}, 1, source_status.st_size) == 0);
  return size;
}

void *host_map_source(void) {
  size_t size = source_status.st_size;
  if (size == 0) return "";
  char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, source, 0);
  require(bytes != MAP_FAILED);
  return bytes + source_start;
}

// Once nothing is left to hand over, a source on standard input counts as read.
static void seek_source(off_t position) {
  if (source == STDIN_FILENO) lseek(source, position, SEEK_SET);
}

// Links, devices, standard output and every refusal are left to the JVM, as are plugins' warnings.
static bool is_plain_output(const char *file) {
  const char *plugins = getenv("BF_PLUGINS");
  struct stat old;
  if ((plugins && *plugins) || !*file || strcmp(file, "-") == 0) return false;
  if (lstat(file, &old) != 0) return true;
  bool is_source = old.st_dev == source_status.st_dev && old.st_ino == source_status.st_ino;
  return S_ISREG(old.st_mode) && !is_source && access(file, W_OK) == 0;
}

void host_save(const char *file, const void *executable, int size) {
  require(is_plain_output(file));
  require_file_size(size);
  const char *slash = strrchr(file, '/');
  int folder = slash ? slash - file + 1 : 0;
  char scratch[PATH_MAX];
  require(snprintf(scratch, sizeof scratch, "%.*s.bf-XXXXXX", folder, file) < PATH_MAX);

  // No signal may leave the scratch file behind.
  sigset_t all, before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  int out = mkostemp(scratch, O_CLOEXEC);
  bool saved = out >= 0 && fchmod(out, 0755) == 0 && write_all(out, executable, size) &&
               close(out) == 0 && rename(scratch, file) == 0;
  if (out >= 0 && !saved) unlink(scratch);
  sigprocmask(SIG_SETMASK, &before, NULL);
  require(saved);
  seek_source(source_status.st_size);
  _exit(EXIT_SUCCESS);
}

// A file in memory needs no folder that allows execution, and leaves nothing to clean up.
void host_become(const void *executable, int size) {
  require_file_size(size);
  int file = memfd_create("bf", MFD_CLOEXEC);
  require(file >= 0 && write_all(file, executable, size));
  seek_source(source_status.st_size);
  char *launcher = arguments[1];
  arguments[1] = "bf";
  fexecve(file, arguments + 1, environ);
  arguments[1] = launcher;
  seek_source(source_start);
  host_hand_over();
}
