# shellcheck shell=sh disable=SC2154,SC2086
# What the Unix launchers of the archive and of a checkout share. Each sets these, and then calls start:
#   jar      the command's jar          options  the file of JVM flags
#   cache    a folder for class data    sample   a small table to record that data on

fail() {
  printf 'rankfit: %s\n' "$1" >&2
  exit 1
}

if [ -n "${JAVA_HOME:-}" ]; then
  java=$JAVA_HOME/bin/java
  [ -x "$java" ] || fail "there is no $java; point JAVA_HOME at a JDK of version 17 or later, or unset it."
else
  java=$(command -v java) || fail "java was not found; install a JDK of version 17 or later, or set JAVA_HOME."
fi

# In the C locale Java can neither read nor open a file name beyond ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

# Prints a number that changes when a file is moved or replaced.
fingerprint() {
  checksum=$(LC_ALL=C TZ=UTC ls -lLi -- "$1" | cksum)
  echo "${checksum%% *}"
}

# Records the classes of a fit that is cut short, which loads nearly all. If that fails, an empty file prevents a retry.
record_classes() {
  draft=$classes.$$
  "$java" "@$options" $flags -XX:ArchiveClassesAtExit="$draft" -jar "$jar" \
    fit "$sample" --rank 1 --max-iterations 2 --json || : >"$draft"
  touch "$draft" && mv -f "$draft" "$classes"
}

start() {
  # A fit's memory is a few large arrays, which the serial collector serves best, and need not copy if they are too
  # large for its young space. The JVM refuses two collectors.
  case "${JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-}" in
    *+Use*GC*) flags= ;;
    *) flags='-XX:+UseSerialGC -Xmn16m' ;;
  esac

  # Such arrays fill faster in large pages, which Linux may give only to those who ask.
  { read -r pages </sys/kernel/mm/transparent_hugepage/enabled; } 2>/dev/null || pages=
  case $pages in *'[madvise]'*) flags="$flags -XX:+UseTransparentHugePages" ;; esac

  # Classes load faster from shared data, which fit only the JVM and the jar that they were recorded with.
  classes=$cache/classes-$(fingerprint "$java").jsa
  if [ -z "$(find "$classes" -newer "$jar" 2>/dev/null)" ] && mkdir -p "$cache" 2>/dev/null && [ -w "$cache" ]; then
    record_classes </dev/null >/dev/null 2>&1 || :
  fi

  # Java cannot tell which streams are terminals.
  if [ -t 1 ]; then flags="$flags -Drankfit.terminal.out=true"; fi
  if [ -t 2 ] && [ "${TERM:-}" != dumb ]; then flags="$flags -Drankfit.terminal.err=true"; fi

  set -f
  set -- ${JAVA_OPTS:-} -jar "$jar" "$@"
  # Naming data that are not there would turn off the JDK's own too.
  if [ -s "$classes" ]; then set -- -XX:SharedArchiveFile="$classes" "$@"; fi
  exec "$java" "@$options" $flags "$@"
}
