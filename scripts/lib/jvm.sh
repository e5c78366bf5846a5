# Sourced after jdk.sh, in the checkout and in the archive alike: starts a JVM that is set up for throughput.

# The JVM's own warnings go to stdout unless told otherwise, where they would mix with results.
jvm_options=(-XX:MaxRAMPercentage=75 -Xlog:disable -Xlog:all=warning:stderr)
users_options="${BASALT_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}"

# The JVM refuses to start with two collectors.
[[ $users_options =~ -XX:\+Use(Serial|G1|Z|Shenandoah)GC ]] || jvm_options+=(-XX:+UseParallelGC)
if grep -qsE '\[(always|madvise)\]' /sys/kernel/mm/transparent_hugepage/enabled; then
  jvm_options+=(-XX:+UseTransparentHugePages)
fi
# In the C locale, the JVM on Linux loses every non-ASCII character of an argument or a file name.
if [[ $OSTYPE == linux* && ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} =~ ^(C|POSIX)$ ]]; then
  export LC_ALL=C.UTF-8
fi

# start_java ARGUMENT...: replaces this shell with the JVM. BASALT_JAVA_OPTS has the last word.
start_java() {
  local extra=()
  read -rd '' -a extra <<<"${BASALT_JAVA_OPTS:-}" || true
  exec "$JAVA_HOME/bin/java" "${jvm_options[@]}" ${extra[@]+"${extra[@]}"} "$@"
}

# train JAR CACHE: runs training.sql, and keeps the classes that it loaded and linked as an AOT cache with the jar's
# date. If that fails, the cache is an empty file, so that not every start tries again.
train() (
  work=$(mktemp -d "$2.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  cp "$(dirname "${BASH_SOURCE[0]}")/training.sql" "$work" && cd "$work" || exit
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS
  # Not -jar, whose manifest would let the Vector API load: a cache cannot hold classes of a module that is added late.
  "$JAVA_HOME/bin/java" "${jvm_options[@]}" -XX:AOTCacheOutput=cache -cp "$1" dev.basalt.cli.Main -f training.sql ||
    : >cache
  touch -r "$1" cache && mv cache "$2"
)

# start_cli JAR CACHE_FOLDER ARGUMENT...: starts the command line from an AOT cache, which it makes at first use.
# A cache serves one jar, one JDK and one set of options. Without one the program only starts more slowly.
start_cli() {
  local jar=$1 folder=$2 key cache
  shift 2
  key=$(cksum <<<"$jar $JAVA_HOME $(<"$JAVA_HOME/release") ${jvm_options[*]}")
  cache=$folder/start-${key%% *}.aot
  # Java 21 has no AOT cache, and the JVM refuses one beside the user's own choice of class sharing.
  if [[ $jdk_version -ge 25 && ! $users_options =~ -Xshare|-XX:.?(AOT|Shared) ]]; then
    if [[ $cache -nt $jar || $cache -ot $jar ]] && mkdir -p "$folder" 2>/dev/null && [[ -w $folder ]]; then
      [[ ! -t 2 ]] || echo "basalt: preparing a fast start (only once)" >&2
      train "$jar" "$cache" </dev/null >"$folder/training.log" 2>&1 || true
    fi
    [[ ! -s $cache ]] || jvm_options+=("-XX:AOTCache=$cache" '-Xlog:aot*=off,cds*=off:stderr')
  fi
  start_java -jar "$jar" "$@"
}
