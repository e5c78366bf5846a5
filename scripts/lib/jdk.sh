# Sourced by every script. Exports JAVA_HOME as a JDK 21 or newer and sets jdk_version, or exits saying how to install one.
# A JAVA_HOME that will do is kept. Otherwise the newest JDK is taken, since it starts and runs Basalt fastest.
# A script that compiles nothing sets jdk_tool=java first, and then a runtime will do.

: "${jdk_tool:=javac}"
jdk_version=20

# prefer_jdk HOME: takes it if it is newer than the best so far.
prefer_jdk() {
  if [[ -x $1/bin/$jdk_tool && -f $1/release && $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]] &&
    ((BASH_REMATCH[1] > jdk_version)); then
    JAVA_HOME=$1 jdk_version=${BASH_REMATCH[1]}
  fi
}

find_jdk() {
  local home on_path
  prefer_jdk "${JAVA_HOME:-}"
  ((jdk_version < 21)) || return 0
  on_path=$(readlink -f "$(command -v "$jdk_tool")" 2>/dev/null) || true
  for home in "${on_path%/bin/*}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    {"${HOME:-}",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/{.sdkman/candidates/java,.jdks,.asdf/installs/java,.local/share/mise/installs/java}/*; do
    prefer_jdk "$home"
  done
  ((jdk_version < 21)) || return 0
  cat >&2 <<'MESSAGE'
Basalt needs JDK 21 or newer, and found none. Install one:
  Debian, Ubuntu   sudo apt install openjdk-25-jdk
  macOS            brew install --cask temurin@25
  any system       https://adoptium.net/temurin/releases/?version=25
If you have one already, set JAVA_HOME to its folder.
MESSAGE
  exit 1
}

find_jdk
export JAVA_HOME
