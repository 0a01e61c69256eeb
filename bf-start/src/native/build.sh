#!/bin/sh
# Compiles TeaVM's output, in the folder $1, into the folder $2. Since bf works without the result,
# a C compiler that cannot make it is only a reason to warn.
generated=$1
sources=$(dirname "$0")/c
executable=$2/bf-linux-$(uname -m)

compile() {
  # java.c includes these itself.
  grep -v -e '^#define' -e /runtime/GC.c -e /runtime/Allocator.c -e '"classes/java/lang/Object.c' \
    "$generated/all.c" >"$generated/rest.c" &&
    # Java's arithmetic wraps, and TeaVM casts freely between structures.
    cc -c -std=gnu11 -O2 -w -fwrapv -fno-strict-aliasing -fno-pie -ffunction-sections \
      -fno-asynchronous-unwind-tables -iquote "$generated" -o "$generated/java.o" "$sources/java.c"
}

link() {
  cc -std=gnu11 -O2 -Wall -Wextra -no-pie -s -Wl,--gc-sections "$@" -o "$executable" \
    "$sources/host.c" "$sources/heap.c" "$generated/java.o" -lm
}

mkdir -p "$2" && rm -f "$executable" || exit
# A static executable starts sooner, and runs on any Linux. Not every system can link one.
{ compile && { link -static 2>/dev/null || link; }; } ||
  echo 'warning: cc cannot build the native start, so bf will always start a JVM' >&2
