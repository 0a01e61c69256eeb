// Compiles TeaVM's output without its garbage collector, which a short process can do without, and
// without the bookkeeping that only the collector needs. The macros below replace TeaVM's own.
#define _GNU_SOURCE
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <time.h>

#include "host.h"
#include "runtime.h"

// Objects never move or die, so no root and no store needs recording.
#undef TEAVM_GC_ROOT
#undef TEAVM_GC_ROOT_RELEASE
#define TEAVM_GC_ROOT(index, object) (void)(object)
#define TEAVM_GC_ROOT_RELEASE(index) (void)0
#define teavm_gc_writeBarrier(object) (void)(object)

// The chain of frames then serves only to find handlers, so a frame joins it at its first try. In
// other functions the C compiler sees that the frame is unused.
#undef TEAVM_ALLOC_STACK
#undef TEAVM_RELEASE_STACK
#undef setjmp
#define TEAVM_ALLOC_STACK(size)                        \
  int is_chained = 0;                                  \
  struct { TeaVM_StackFrame header; } teavm_shadowStack; \
  teavm_shadowStack.header.next = teavm_stackTop
#define TEAVM_RELEASE_STACK (is_chained ? teavm_stackTop = teavm_shadowStack.header.next : 0)
#define setjmp(buffer) (is_chained = 1, teavm_stackTop = &teavm_shadowStack.header, _setjmp(buffer))

// An object's header holds its monitor as 31 bits, counted from the start of the heap.
#undef TEAVM_PACK_MONITOR
#undef TEAVM_UNPACK_MONITOR
#define TEAVM_PACK_MONITOR(monitor) (int32_t)(((char *)(monitor) - heap_start) / 8 | 0x80000000)
#define TEAVM_UNPACK_MONITOR(bits) ((bits) < 0 ? heap_start + ((bits) & 0x7FFFFFFF) * 8L : NULL)

// Alignments are powers of two, and a division would be the larger part of making an array.
#undef TEAVM_ALIGN
#define TEAVM_ALIGN(address, to) ((void *)(((uintptr_t)(address) + (to) - 1) & -(uintptr_t)(to)))

// The program inherits this process's signal mask, and nothing here needs threads or a locale.
#define sigaction(...) (void)0
#define sigprocmask(...) (void)0
#define timer_create(...) (void)0
#define setlocale(...) (void)0
#define abort() host_hand_over()

static inline void *allocate(int32_t size) {
  if (__builtin_expect((size_t)size > (size_t)(heap_end - heap_next), 0)) heap_extend(size);
  char *object = heap_next;
  heap_next += size;
  return object;
}

// The collector is only ever called from its own allocator, so replacing that cuts it off.
#include "classes/org/teavm/runtime/GC.c"
#define meth_otr_GC_alloc allocate
#include "classes/org/teavm/runtime/Allocator.c"

// TeaVM's clone copies eight bytes for each element of any array, past the end of the new one.
#undef memmove
#define memmove(to, from, size) memcpy(to, from, heap_next - (char *)(to))
#include "classes/java/lang/Object.c"
#undef memmove

#include "rest.c"
