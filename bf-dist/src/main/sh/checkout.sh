# shellcheck shell=sh disable=SC2034,SC2154
# The part of ./bf that builds. What it builds is kept under the checksum of its sources, so stale
# code is never run, and it is built apart from the modules' target folders, so Maven can be in use.

store=$home/target/launcher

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

# Maven runs in the background so that a signal to this script alone can stop it.
run_maven() {
  command -v mvn >/dev/null || fail 'Maven is needed to build this checkout: put mvn on PATH'
  check_java_version
  echo "bf: building $1 with Maven, which takes a while" >&2
  mkdir -p "$work"
  (cd "$home" && MAVEN_OPTS="$reserve ${MAVEN_OPTS-}" \
    exec mvn -B -q -Dquick -Dmaven.test.skip "-Dbuild.root=$work" -pl "$1" -am package) \
    </dev/null >"$work/log" 2>&1 &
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

sources='pom.xml backend-*/pom.xml backend-*/src/main bf-*/pom.xml bf-*/src/main'
examples=$home/examples
playground=
if [ "${1-}" = playground ]; then
  provide playground site "$sources playground/pom.xml playground/src/main examples/*.*"
  playground=$built
fi
provide bf-cli lib "$sources"
lib=$built
checkout_cache=$built/cache
