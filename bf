#!/bin/sh
# Starts bf. The same script is ./bf in a checkout, where it first builds what it runs, and bin/bf
# in a distribution. A process costs as much as compiling hello world, so the usual path starts none.

fail() {
  printf 'bf: %s\n' "$1" >&2
  exit 1
}

# Were standard input closed, the next file to be opened would take its place.
true 2>/dev/null 3<&0 || exec </dev/null

case $0 in /*) script=$0 ;; *) script=./$0 ;; esac
while [ -L "$script" ]; do
  link=$(readlink "$script") || exit
  case $link in /*) script=$link ;; *) script=${script%/*}/$link ;; esac
done
home=${script%/*}

if [ -f "$home/pom.xml" ]; then
  # shellcheck source=bf-dist/src/main/sh/checkout.sh
  . "$home/bf-dist/src/main/sh/checkout.sh"
else
  libexec=$home/../libexec
fi

# What the native start cannot do, it hands back to this script with BF_START=jvm.
if [ "${BF_START-}" != jvm ] && [ -d "$libexec" ] && [ -d /proc/sys/kernel ]; then
  { read -r processor </proc/sys/kernel/arch; } 2>/dev/null || processor=$(uname -m)
  start=$libexec/bf-linux-$processor
  [ ! -x "$start" ] || exec "$start" "$script" "$@"
fi

if [ ! -f "$home/pom.xml" ]; then
  # shellcheck source=bf-dist/src/main/sh/jvm.sh
  . "$libexec/jvm.sh"
  home=$(CDPATH='' cd -P "$home/.." && pwd) || exit
  lib=$home/lib examples=$home/share/examples playground=$home/share/playground checkout_cache=
fi
start_jvm "$@"
