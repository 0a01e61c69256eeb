// Nothing is ever freed. A compilation that would take over half of the memory that is free is left
// to the JVM, which collects its garbage.
#define _GNU_SOURCE
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "host.h"

static const size_t MAX_SIZE = (size_t)8 << 30;
static const size_t HUGE_PAGE = 2 << 20;

// So much is taken without asking how much there is.
static const size_t FIRST_SIZE = 16 << 20;

char *heap_start, *heap_next, *heap_end;
static size_t reserved;

static size_t min(size_t a, size_t b) { return a < b ? a : b; }

void heap_reserve(void) {
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  for (reserved = MAX_SIZE; reserved >= FIRST_SIZE; reserved /= 2) {
    char *area = mmap(NULL, reserved + HUGE_PAGE, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (area != MAP_FAILED) {
      // With small pages, faults would take longer than the compiler.
      heap_next = heap_start = area + -(uintptr_t)area % HUGE_PAGE;
      madvise(heap_start, reserved, MADV_HUGEPAGE);
      heap_end = heap_start + FIRST_SIZE;
      return;
    }
  }
  host_hand_over();
}

// What a format takes from the first line of a file that fits it. Returns whether there was one.
static int scan(const char *name, const char *format, void *result) {
  FILE *file = fopen(name, "re");
  int found = 0;
  for (char line[PATH_MAX]; file && !found && fgets(line, sizeof line, file);) {
    found = sscanf(line, format, result) == 1;
  }
  if (file) fclose(file);
  return found;
}

// The least limit of this process's control group and of those above it.
static size_t group_limit(const char *membership, const char *mount, const char *setting) {
  char group[PATH_MAX] = "", name[2 * PATH_MAX];
  size_t least = SIZE_MAX, limit;
  scan("/proc/self/cgroup", membership, group);
  for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
    *end = '\0';
    snprintf(name, sizeof name, "/sys/fs/cgroup%s%s/%s", mount, group, setting);
    if (scan(name, "%zu", &limit)) least = min(least, limit);
  }
  return least;
}

static size_t free_memory(void) {
  size_t kibibytes = 0;
  scan("/proc/meminfo", "MemAvailable: %zu", &kibibytes);
  return min(kibibytes << 10, min(group_limit("0::%[^\n]", "", "memory.max"),
                                  group_limit("%*d:memory:%[^\n]", "/memory", "memory.limit_in_bytes")));
}

void heap_extend(size_t size) {
  size_t allowed = min(reserved, free_memory() / 2);
  if (size > allowed || (size_t)(heap_next - heap_start) > allowed - size) host_hand_over();
  heap_end = heap_start + allowed;
}
