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

# In the C locale, or one that is not installed, Java can neither read nor open a file name beyond ASCII.
# An answer with a space is a complaint.
case $(locale charmap 2>&1) in ANSI* | *ASCII | *' '* | '') export LC_ALL=C.UTF-8 ;; esac

# Prints a number that changes when a file is moved or replaced.
fingerprint() {
  checksum=$(LC_ALL=C TZ=UTC ls -lLi -- "$1" | cksum)
  echo "${checksum%% *}"
}

# Runs Java for the launcher's own ends, without the user's settings, which may start an agent or a debugger.
plain_java() (
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  exec "$java" "$@" </dev/null >/dev/null 2>&1
)

# Succeeds if this Java has the Vector API, and ends the run if it is too old. Its release file is quicker to ask than
# Java itself, but a wrapper script has none.
has_vectors() {
  binary=$(readlink -f -- "$java" 2>/dev/null) || binary=$java
  modules=
  if [ -r "${binary%/bin/*}/release" ]; then
    while IFS='=' read -r key value; do
      case $key=$value in
        JAVA_VERSION=\"[1-9][.\"]* | JAVA_VERSION=\"1[0-6][.\"]*)
          fail "$java is of version $value; install a JDK of version 17 or later, or point JAVA_HOME at one."
          ;;
        MODULES=*) modules=$value ;;
      esac
    done <"${binary%/bin/*}/release"
  fi
  case $modules in
    *jdk.incubator.vector*) return 0 ;;
    '') plain_java --add-modules=jdk.incubator.vector -version ;;
    *) return 1 ;;
  esac
}

# Sets $settings to the user's JVM flags, with those in the files that they name.
read_settings() {
  settings=
  for word in ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_OPTS:-} ${_JAVA_OPTIONS:-}; do
    case $word in
      @*) word=$(grep -v '^#' -- "${word#@}" 2>/dev/null) || : ;;
      -XX:VMOptionsFile=* | -XX:Flags=*) word=$(grep -v '^#' -- "${word#*=}" 2>/dev/null) || : ;;
    esac
    settings="$settings $word"
  done
}

# Adds the flag $1, unless one of the user's holds any of the patterns that follow. The JVM would let ours win.
prefer() {
  flag=$1
  shift
  for setting in $settings; do
    for pattern; do
      case $setting in *$pattern*) return 0 ;; esac
    done
  done
  flags="$flags $flag"
}

# Records the classes of a small fit. A static archive starts sooner than a dynamic one. If recording
# fails, an empty file prevents a retry.
record_classes() {
  draft=$classes.$$
  # The heap's size decides how wide pointers are, and an archive serves only one width.
  set -- "@$options" $vectors -XX:+UseSerialGC -XX:MaxRAMPercentage=75
  { plain_java "$@" -XX:DumpLoadedClassList="$draft.list" -jar "$jar" \
    fit "$sample" --json --filled "$draft.csv" --model "$draft.npz" &&
    plain_java "$@" -Xshare:dump -XX:SharedClassListFile="$draft.list" -XX:SharedArchiveFile="$draft" -cp "$jar"; } ||
    : >"$draft"
  rm -f "$draft.list" "$draft.csv" "$draft.npz"
  touch "$draft" && mv -f "$draft" "$classes"
}

start() {
  set -f
  vectors=
  if has_vectors; then vectors=--add-modules=jdk.incubator.vector; fi
  flags=$vectors
  read_settings
  prefer -XX:MaxRAMPercentage=75 MaxRAMPercentage MaxRAMFraction
  prefer -XX:-UsePerfData UsePerfData

  # A fit's memory is a few large arrays, which the serial collector serves best, and need not copy if they are too
  # large for its young space. The JVM refuses two collectors.
  prefer -XX:+UseSerialGC '+Use*GC' -UseSerialGC AggressiveHeap
  case $flags in *SerialGC) prefer -Xmn16m -Xmn NewSize NewRatio ;; esac

  # Such arrays fill faster in large pages, which Linux may give only to those who ask.
  { read -r pages </sys/kernel/mm/transparent_hugepage/enabled; } 2>/dev/null || pages=
  case $pages in *'[madvise]'*) prefer -XX:+UseTransparentHugePages HugePages LargePages ;; esac

  # Classes load faster from shared data, which fit only the JVM and the jar that they were recorded with.
  classes=$cache/classes-$(fingerprint "$java").jsa
  if [ -z "$(find "$classes" -newer "$jar" 2>/dev/null)" ] && mkdir -p "$cache" 2>/dev/null && [ -w "$cache" ]; then
    record_classes </dev/null >/dev/null 2>&1 || :
  fi

  # Java cannot tell which streams are terminals.
  if [ -t 1 ]; then flags="$flags -Drankfit.terminal.out=true"; fi
  if [ -t 2 ] && [ "${TERM:-}" != dumb ]; then flags="$flags -Drankfit.terminal.err=true"; fi

  set -- ${JAVA_OPTS:-} -jar "$jar" "$@"
  case $settings in
    *SharedArchiveFile* | *ArchiveClassesAtExit* | *DumpLoadedClassList* | *-Xshare* | *AOT*) ;;
    # Naming data that are not there would turn off the JDK's own too.
    *) if [ -s "$classes" ]; then set -- -XX:SharedArchiveFile="$classes" "$@"; fi ;;
  esac
  exec "$java" "@$options" $flags "$@"
}
