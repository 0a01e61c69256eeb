// What the compiled Java needs of Linux. A function that fails hands over to the JVM.
#pragma once
#include <stddef.h>

// Starts the launcher again, for the JVM, with the same arguments and the same input.
_Noreturn void host_hand_over(void);

// The processor, as a JVM's os.arch names it.
void *host_architecture(void);

int host_argument_count(void);
void *host_argument(int index);

// Opens a regular file, or standard input for "-", and returns its size.
int host_open_source(const char *file, int max_size);
void *host_map_source(void);

// Writes an executable whole or not at all, and exits.
_Noreturn void host_save(const char *file, const void *executable, int size);

// Replaces this process with an executable.
_Noreturn void host_become(const void *executable, int size);

// The heap is memory that is used once, from its start up to its end.
extern char *heap_start, *heap_next, *heap_end;
void heap_reserve(void);
void heap_extend(size_t size);

int java_main(int argc, char **argv);
