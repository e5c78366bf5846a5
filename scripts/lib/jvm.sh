# Sourced after jdk.sh, in the checkout and in the archive alike: starts a JVM that is set up for throughput.

# The JVM's own warnings go to stdout unless told otherwise, where they would mix with results.
jvm_options=(-XX:MaxRAMPercentage=75 -Xlog:disable -Xlog:all=warning:stderr --enable-native-access=ALL-UNNAMED)
# Lets Basalt load the Vector API module itself, which avoids the JVM's incubator warning.
jvm_options+=(--add-exports=java.base/jdk.internal.module=ALL-UNNAMED)
users_options="${BASALT_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}"
users_jars=${BASALT_CLASSPATH:+:$BASALT_CLASSPATH}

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

# train CLASS_PATH CACHE: runs training.sql, and keeps the classes that it loaded and linked as an AOT cache with the first
# jar's date. If that fails, the cache is an empty file, so that not every start tries again.
train() (
  work=$(mktemp -d "$2.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  cp "$(dirname "${BASH_SOURCE[0]}")/training.sql" "$work" && cd "$work" || exit
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS
  "$JAVA_HOME/bin/java" "${jvm_options[@]}" -Dbasalt.training=true -XX:AOTCacheOutput=cache -cp "$1" \
    dev.basalt.cli.Main -no-init -f training.sql || : >cache
  touch -r "${1%%:*}" cache && mv cache "$2"
)

# start_cli CLASS_PATH CACHE_FOLDER ARGUMENT...: starts the command line from an AOT cache, which it makes at first use.
# A cache serves one class path, one JDK and one set of options. Without one the program only starts more slowly.
start_cli() {
  local path=$1 jar=${1%%:*} folder=$2 key cache
  shift 2
  key=$(cksum <<<"$path $JAVA_HOME $(<"$JAVA_HOME/release") ${jvm_options[*]}")
  cache=$folder/start-${key%% *}.aot
  # Java 21 has no AOT cache, and the JVM refuses one beside the user's own choice of class sharing.
  if [[ $jdk_version -ge 25 && ! $users_options =~ -Xshare|-XX:.?(AOT|Shared) ]]; then
    if [[ $cache -nt $jar || $cache -ot $jar ]] && mkdir -p "$folder" 2>/dev/null && [[ -w $folder ]]; then
      [[ ! -t 2 ]] || echo "basalt: preparing a fast start (only once)" >&2
      train "$path" "$cache" </dev/null >"$folder/training.log" 2>&1 || true
    fi
    [[ ! -s $cache ]] || jvm_options+=("-XX:AOTCache=$cache" '-Xlog:aot*=off,cds*=off:stderr')
  fi
  # The cache allows more jars only at the end.
  start_java -cp "$path$users_jars" dev.basalt.cli.Main "$@"
}

# start_spark HOME ARGUMENT...: starts a JVM that can be a Spark driver. A local cluster's executors run from HOME/jars.
start_spark() {
  export SPARK_HOME=$1 SPARK_SCALA_VERSION=2.13
  shift
  start_java -Dsun.misc.unsafe.memory.access=allow -Dio.netty.tryReflectionSetAccessible=true \
    --add-opens=java.base/java.{lang,lang.invoke,lang.reflect,io,net,nio,util,util.concurrent,util.concurrent.atomic}=ALL-UNNAMED \
    --add-opens=java.base/{jdk.internal.ref,sun.{nio.ch,nio.cs,util.calendar}}=ALL-UNNAMED \
    --add-opens=java.security.jgss/sun.security.krb5=ALL-UNNAMED "$@"
}

# spark_class_path BUNDLE HOME: a driver's class path, with the folders of settings that spark-submit would read.
spark_class_path() {
  local path=$1 part
  for part in "${SPARK_CONF_DIR:-$2/conf}" "$2"/jars/*.jar "${HADOOP_CONF_DIR:-}" "${YARN_CONF_DIR:-}"; do
    [[ ! -e $part ]] || path+=:$part
  done
  echo "$path${SPARK_DIST_CLASSPATH:+:$SPARK_DIST_CLASSPATH}$users_jars"
}
