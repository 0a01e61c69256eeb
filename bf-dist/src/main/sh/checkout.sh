# shellcheck shell=sh disable=SC2034,SC2154
# The part of ./bf that builds. What it builds is kept under the checksum of its sources, so stale
# code is never run, and it is built apart from the modules' target folders, so Maven can be in use.

home=$(CDPATH='' cd -P "$home/" && pwd) || exit
store=$home/target/launcher
# shellcheck source=bf-dist/src/main/sh/jvm.sh
. "$home/bf-dist/src/main/sh/jvm.sh"

# Prints a checksum of the names and contents of the files that patterns match in the checkout.
# shellcheck disable=SC2086
checksum() (
  cd "$home" || exit
  find $1 -type f -exec cksum {} + 2>/dev/null | cksum
)

# Waits for any other build of this checkout. A lock whose owner is gone is taken over. It is a plain
# file, since Git Bash and exFAT have no symbolic links.
lock_store() {
  announced=
  until (set -C && echo $$ >"$store/lock") 2>/dev/null; do
    owner=$(cat "$store/lock" 2>/dev/null)
    sleep 1 # A lock that was just made gets its owner's number meanwhile.
    if [ "$owner" != $$ ] && kill -0 "$owner" 2>/dev/null; then
      [ -n "$announced" ] || echo "bf: waiting for process $owner, which is building" >&2
      announced=yes
    elif [ "$(cat "$store/lock" 2>/dev/null)" = "$owner" ]; then
      (echo $$ >"$store/probe") 2>/dev/null || fail "cannot build in $store"
      rm -f "$store/lock" "$store/probe" || exit
    fi
  done
}

stop_build() {
  [ -z "$maven" ] || { kill "$maven" && wait "$maven"; } 2>/dev/null
  rm -rf "$work" "$store/lock"
}

# Becomes Maven, which builds a module in $work. A second argument lowers its priority.
exec_maven() {
  cd "$home" && choose_locale "$home" && MAVEN_OPTS="$reserve ${MAVEN_OPTS-}" \
    exec ${2:+nice -n "$2"} mvn -B -q -Dquick -Dmaven.test.skip "-Dbuild.root=$work" -pl "$1" -am package
}

# Maven runs in the background so that a signal to this script alone can stop it.
run_maven() {
  command -v mvn >/dev/null || fail 'Maven is needed to build this checkout: put mvn on PATH'
  find_java
  limit_reservations
  check_java_version
  echo "bf: building $1 with Maven, which takes a while" >&2
  mkdir -p "$work"
  (exec_maven "$1") </dev/null >"$work/log" 2>&1 &
  maven=$!
  wait "$maven" || {
    maven=
    cat "$work/log" >&2
    fail 'the build failed'
  }
  maven=
}

# Sets $built to a folder that holds what a module makes of the sources as they are now.
# Arguments: the module, the folder that it makes, and the patterns of its sources.
provide() {
  while sum=$(checksum "$3") && built=$store/$1-${sum%% *} && [ ! -d "$built" ]; do
    { mkdir -p "$store" && [ -w "$store" ]; } 2>/dev/null || fail "cannot build in $store"
    lock_store
    work=$store/work.$$ maven=
    trap stop_build EXIT
    trap 'exit 130' INT
    trap 'exit 143' TERM HUP
    if [ ! -d "$built" ]; then
      run_maven "$1"
      if [ "$(checksum "$3")" = "$sum" ]; then
        rm -rf "${store:?}/$1"-*
        mv "$work/$1/$2" "$built" || exit
      fi
    fi
    rm -rf "$store"/work.*
    stop_build
    trap - EXIT INT TERM HUP
  done
}

# Makes $libexec. After a failure that holds only the log, so that it is not tried again.
build_native_start() {
  exec </dev/null >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-
  trap '' HUP
  work=$store/native.work
  rm -rf "$work" "$store"/libexec-*
  mkdir -p "$work/bf-start/libexec" && limit_reservations && (exec_maven bf-start 19) >"$work/log" 2>&1
  [ $? -lt 128 ] && [ "$(checksum "$sources")" = "$sum" ] &&
    mv "$work/log" "$work/bf-start/libexec" && mv "$work/bf-start/libexec" "$libexec"
  rm -rf "$work" "$store/native.pid"
}

needs_native_start() {
  [ "${BF_START-}" != jvm ] && [ ! -d "$libexec" ] && [ -d /proc/sys/kernel ] && [ -x /usr/bin/cc ] &&
    [ -w "$store" ] && command -v mvn >/dev/null &&
    ! { read -r builder <"$store/native.pid" && kill -0 "$builder"; } 2>/dev/null
}

sources='pom.xml backend-*/pom.xml backend-*/src/main bf-*/pom.xml bf-*/src/main bf-start/src/native'
examples=$home/examples
playground=
if [ "${1-}" = playground ]; then
  provide playground site "$sources playground/pom.xml playground/src/main examples/*.*"
  playground=$built
fi
provide bf-cli lib "$sources"
lib=$built
checkout_cache=$built/cache
libexec=$store/libexec-${sum%% *}

# The native start takes a minute to build. Nobody waits for that: the JVM serves meanwhile.
if needs_native_start; then
  lock_store
  if needs_native_start; then
    (build_native_start & echo $! >"$store/native.pid")
  fi
  rm -f "$store/lock"
fi
