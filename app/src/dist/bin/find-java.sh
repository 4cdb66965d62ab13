# Sets JAVA_HOME to a JDK 25 or later, or ends the script with one line. Sourced by the sluice commands.

is_java_25() {
  [ -x "$1/bin/java" ] && grep -Eqs '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$1/release"
}

find_java() {
  local on_path home
  on_path=$(command -v java) && on_path=$(readlink -f "$on_path")
  for home in "${JAVA_HOME:-}" "${on_path%/bin/java}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    if is_java_25 "$home"; then
      export JAVA_HOME=$home
      return
    fi
  done
  echo "sluice: No JDK 25 was found. Install one, such as Eclipse Temurin 25, or set JAVA_HOME to it." >&2
  exit 1
}

find_java
