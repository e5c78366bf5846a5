# Sourced by the scripts that start a program, after they set $root: builds what is stale.

source "$root/scripts/lib/jdk.sh"
source "$root/scripts/lib/jvm.sh"

# The modules that every program needs, each depending on those before it.
library_modules=(engine formats api arrow xlsx s3 iceberg delta jdbc-source)

# fingerprint MODULE...: a checksum of the names and contents of all that goes into these modules' jars.
fingerprint() (
  cd "$root"
  inputs=(pom.xml .mvn tools)
  for module in "$@"; do
    inputs+=("$module/pom.xml")
    [[ ! -d $module/src/main ]] || inputs+=("$module/src/main")
  done
  find "${inputs[@]}" -type f -exec cksum {} + | LC_ALL=C sort | cksum
)

# is_built MODULE FINGERPRINT
is_built() {
  local output=$root/$1/target/launcher
  [[ -f $output/basalt-$1.jar && -f $output/fingerprint && $(<"$output/fingerprint") == "$2" ]]
}

# Holds a lock until the calling shell ends. macOS has no flock command, but it has Perl.
lock_build() {
  mkdir -p "$root/target"
  exec 9>"$root/target/launcher.lock"
  if command -v flock >/dev/null; then
    flock 9
  else
    perl -e 'open(my $lock, ">&=", 9) or die $!; flock($lock, 2) or die $!'
  fi
}

# build MODULE...: brings MODULE/target/launcher up to date, without tests or lint. Dependencies come first.
build() (
  modules=("$@")
  last=${modules[$# - 1]}
  is_built "$last" "$(fingerprint "$@")" && exit
  lock_build
  is_built "$last" "$(fingerprint "$@")" && exit

  echo "basalt: building (only after a change to the sources)" >&2
  cd "$root"
  # Fingerprints are taken first, so that an edit during the build leaves it stale. A stale module's output is
  # removed, not overwritten: nothing deleted lingers, and a running JVM keeps the jars that it has open.
  fingerprints=()
  for i in "${!modules[@]}"; do
    fingerprints[i]=$(fingerprint "${modules[@]:0:i+1}")
    is_built "${modules[i]}" "${fingerprints[i]}" || rm -rf "${modules[i]}/target/launcher"
  done
  if ! MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" \
    ./mvnw --batch-mode --quiet -Dlauncher --projects "$(IFS=, && echo "$*")" --also-make package \
    </dev/null >target/launcher.log 2>&1 9>&-; then
    cat target/launcher.log >&2
    echo "basalt: the build failed" >&2
    exit 1
  fi
  for i in "${!modules[@]}"; do
    echo "${fingerprints[i]}" >"${modules[i]}/target/launcher/fingerprint"
  done
)

# class_path MODULE...: the modules' jars and their libraries, each once.
class_path() {
  local module jar path=
  for module; do
    for jar in "$root/$module"/target/launcher/{"basalt-$module.jar",lib/*.jar}; do
      [[ $path: == */"${jar##*/}":* ]] || path+=:$jar
    done
  done
  echo "${path#:}"
}
