#!/bin/sh
# Starts bf. The same script is ./bf in a checkout, where it first builds what it runs, and bin/bf
# in a distribution. Each process started here delays every run, so the usual path starts few.
# shellcheck disable=SC3013 # POSIX has had -nt, -ot and -ef since 2024, and every shell for longer.

fail() {
  printf 'bf: %s\n' "$1" >&2
  exit 1
}

# Sets $home to the folder that holds this script, following symbolic links.
find_home() {
  script=$0
  case $script in */*) ;; *) script=./$script ;; esac
  while [ -L "$script" ]; do
    link=$(readlink -- "$script") || exit
    case $link in /*) script=$link ;; *) script=${script%/*}/$link ;; esac
  done
  home=$(CDPATH='' cd -P -- "${script%/*}/" && pwd) || exit
}

find_java() {
  if [ -n "${JAVA_HOME-}" ]; then
    java=$JAVA_HOME/bin/java
    [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java"
  else
    java=$(command -v java) || fail 'Java 17 or newer is needed: put java on PATH or set JAVA_HOME'
  fi
}

# Sets $reserve. Under ulimit -v the heap gets half, and the rest must fit into the other half.
# shellcheck disable=SC3045 # POSIX has had it since 2024.
limit_reservations() {
  reserve=
  case $(ulimit -v 2>/dev/null) in
    [0-9]*)
      reserve='-XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=64m'
      export MALLOC_ARENA_MAX=1
      ;;
  esac
}

# shellcheck disable=SC2086
check_java_version() {
  case $("$java" $reserve -version 2>&1 </dev/null) in
    *'version "'[1-9][!0-9]* | *'version "1'[0-6][!0-9]*)
      fail "Java 17 or newer is needed, and $java is older"
      ;;
  esac
}

# In an ASCII locale Java cannot open a file whose name is anything else.
choose_locale() {
  case $1 in
    *[!\ -~]*)
      case $(locale charmap 2>/dev/null) in
        ANSI_X3.4-1968 | *ASCII | '') export LC_ALL=C.UTF-8 ;;
      esac
      ;;
  esac
}

# Sets $options and $collector, which are split into words where they are used.
choose_options() {
  # The JVM's own warnings, as about a stale archive, would go to standard output.
  options='-XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -XX:+DisplayVMOutputToStderr'
  options="$options -XX:-UsePerfData -XX:MaxRAMPercentage=75 -XX:+UseCompressedOops $reserve"
  case "${BF_JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}" in
    *+Use*GC*) collector= ;;
    *) collector=-XX:+UseG1GC ;; # Only with this one does Java 17 map the archive's objects.
  esac
}

# Sets $classpath to the jars of a folder, and $jar to the last of them.
list_jars() {
  classpath=
  for jar in "$1"/*.jar; do
    classpath=$classpath${classpath:+:}$jar
  done
}

# Java archives no class from a path that a URL must escape.
is_plain() {
  case $1 in *[!A-Za-z0-9/._+@-]*) return 1 ;; esac
}

# Sets $cache to a folder, if it is this user's own: what is kept there is executed.
claim_cache() {
  cache=$1
  is_plain "$cache" || return
  [ -d "$cache" ] || (umask 077 && mkdir -p "$cache") 2>/dev/null
  [ -d "$cache" ] && [ ! -L "$cache" ] && [ -O "$cache" ] && [ -w "$cache" ]
}

# Sets $state to the folder in the cache for this Java and these jars, and fills it on first use.
find_state() {
  state='' archive=''
  { [ -n "$checkout_cache" ] && claim_cache "$checkout_cache"; } ||
    claim_cache "${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/bf" ||
    claim_cache "${TMPDIR:-/tmp}/bf-cache-$(id -u)" ||
    return
  key=$(cksum "$java" "$lib"/b*.jar | cksum)
  state=$cache/${key%% *}
  if ! is_plain "$lib"; then
    [ -d "$state/lib" ] || copy_jars 2>/dev/null
    [ ! -d "$state/lib" ] || list_jars "$state/lib"
  fi
  archive=$state/classes.jsa
  if needs_archive; then
    check_java_version
    rm -f "$archive" "$archive.java" 2>/dev/null
    fill_state </dev/null >/dev/null 2>&1
  fi
}

# Java crashes on a damaged archive, and ignores one if the jars' times have changed. So the stamp
# holds the archive's checksum, and has the last jar's time. An empty archive records a failure to
# make one, which is not tried again for a day.
needs_archive() {
  ! { read -r stamped <"$state/stamp" && [ "$stamped" = "$(cksum <"$archive")" ]; } 2>/dev/null ||
    [ "$state/stamp" -nt "$jar" ] || [ "$state/stamp" -ot "$jar" ] ||
    { [ ! -s "$archive" ] && [ -n "$(find "$archive" -mtime +0)" ]; }
}

copy_jars() {
  mkdir -p "$state/work.$$/lib" && cp -p "$lib"/*.jar "$state/work.$$/lib" &&
    mv "$state/work.$$/lib" "$state"
  rm -rf "$state/work.$$"
}

# A class-data archive holds the classes that a rehearsal loads, parsed and verified.
# shellcheck disable=SC2086
fill_state() {
  work=$state/work.$$
  mkdir -p "$work" || return
  trap 'rm -rf "$work"; exit 130' INT
  trap 'rm -rf "$work"; exit 143' TERM HUP
  "$java" $options $collector -XX:TieredStopAtLevel=1 "-XX:DumpLoadedClassList=$work/classes" \
    -cp "$classpath" dev.bf.cli.Rehearsal "$work" "$examples"/*.bf
  "$java" $options $collector -Xshare:dump -XX:+AOTClassLinking \
    "-XX:SharedClassListFile=$work/classes" "-XX:SharedArchiveFile=$work/classes.jsa" \
    -cp "$classpath" || rm -f "$work/classes.jsa"
  touch "$work/classes.jsa"
  # Executing through this link gives a native run the name bf in lists of processes.
  case $(uname -sm) in 'Linux x86_64' | 'Linux aarch64') ln -s /proc/self/fd/9 "$state/bf" ;; esac
  cksum <"$work/classes.jsa" >"$state/stamp"
  touch -r "$jar" "$state/stamp"
  chmod +x "$state/stamp" # To tell later whether this folder allows execution.
  mv -f "$work/classes.jsa" "$archive"
  rm -rf "$work"
  trap - INT TERM HUP
}

# Sets $job to run if the arguments ask only for a run that native code can do, to compile if they
# ask for nothing to be run, and to other if not. This only picks how to start Java, which does what
# the arguments say in any case.
guess_job() {
  case ${1-} in
    check | convert | fmt | targets) job=compile ;;
    bootstrap | compare | playground | profile | test) job=other ;;
    *) job=run ;;
  esac
  while [ $# -gt 0 ]; do
    case $1 in
      -e | -o) [ $# -lt 2 ] || shift ;;
      --target* | --dump-ir* | -h | --help | -V | --version) job=compile ;;
      --run) job=other ;;
      --cell-size* | --eof* | --tape* | --io* | --dialect* | --engine=auto | --engine=native) ;;
      -O* | --passes* | --time-passes | -) ;;
      -*) [ $job = compile ] || job=other ;;
    esac
    shift
  done
}

# Opens an empty file with no name as descriptor 9.
open_handover() {
  [ -n "$state" ] && [ -x "$state/stamp" ] && [ -L "$state/bf" ] && [ ! -e "$state/bf" ] &&
    [ "/proc/$$" -ef /proc/self ] && true 2>/dev/null >"$state/run.$$" &&
    exec 9<"$state/run.$$" && rm -f "$state/run.$$"
}

# Were standard input closed, Java would open a file of its own in its place and read that.
true 2>/dev/null 3<&0 || exec </dev/null
terminals=
[ -t 1 ] && terminals=1
[ -t 2 ] && terminals=${terminals}2

find_home
find_java
limit_reservations
choose_locale "$home$PWD$*${BF_PLUGINS-}${HOME-}${XDG_CACHE_HOME-}${TMPDIR-}"
checkout_cache=
if [ -f "$home/pom.xml" ]; then
  # shellcheck source=bf-dist/src/main/sh/checkout.sh
  . "$home/bf-dist/src/main/sh/checkout.sh"
else
  lib=${home%/*}/lib
  examples=${home%/*}/share/examples
  playground=${home%/*}/share/playground
fi
choose_options
list_jars "$lib"
find_state
[ -s "$archive" ] || archive=

guess_job "$@"
[ $job != run ] || open_handover || job=other
# A JVM that only compiles is done before its own optimising compiler could pay off.
[ $job = other ] || options="$options -XX:TieredStopAtLevel=1"
set -f
# shellcheck disable=SC2086
set -- $options $collector ${archive:+"-XX:SharedArchiveFile=$archive" "-Dbf.archive=$archive"} \
  ${BF_JAVA_OPTS-} "-Dbf.terminals=$terminals" "-Dbf.playground=$playground" \
  -cp "$classpath" dev.bf.cli.Main "$@"
[ $job = run ] || exec "$java" "$@"

# Java compiles into descriptor 9 and ends, and this process becomes the program. So signals, the
# terminal and the exit status are the program's own, and there is nothing to clean up.
"$java" "-Dbf.handover=/proc/$$/fd/9" "$@" || exit
[ -s "$state/bf" ] || exit 0
exec "$state/bf"
