# shellcheck shell=sh disable=SC2154,SC3013 # POSIX has had -nt and -ot since 2024.
# The part of bf that starts a JVM, with a class-data archive that it makes on first use.

find_java() {
  if [ -n "${JAVA_HOME-}" ]; then
    java=$JAVA_HOME/bin/java
    [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java"
  else
    java=$(command -v java) ||
      fail 'this command, or a message about it, needs Java 17 or newer: put java on PATH or set JAVA_HOME'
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
  cksum <"$work/classes.jsa" >"$state/stamp"
  touch -r "$jar" "$state/stamp"
  mv -f "$work/classes.jsa" "$archive"
  rm -rf "$work"
  trap - INT TERM HUP
}

# shellcheck disable=SC2086
start_jvm() {
  unset BF_START # A bf that this one runs chooses for itself.
  terminals=
  [ -t 1 ] && terminals=1
  [ -t 2 ] && terminals=${terminals}2
  find_java
  limit_reservations
  choose_locale "$home$PWD$*${BF_PLUGINS-}${HOME-}${XDG_CACHE_HOME-}${TMPDIR-}"
  choose_options
  list_jars "$lib"
  find_state
  [ -s "$archive" ] || archive=
  set -f
  exec "$java" $options $collector ${archive:+"-XX:SharedArchiveFile=$archive" "-Dbf.archive=$archive"} \
    ${BF_JAVA_OPTS-} "-Dbf.terminals=$terminals" "-Dbf.playground=$playground" \
    -cp "$classpath" dev.bf.cli.Main "$@"
}
