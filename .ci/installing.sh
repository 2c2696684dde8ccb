# shellcheck shell=bash
# The steps of .ci/run that meet rankfit as a new user does: its Javadoc, its archive and its installed library.

# The build's doclint checks the comments that there are. This finds members with none, and lets missing tags pass.
step_javadoc() (
  pages=$(mktemp -d)
  trap 'rm -rf "$pages"' EXIT
  sources=core-vector/src/main/java/org/rankfit
  log=$(javadoc -quiet -Xdoclint:missing -Xmaxwarns 100000 -encoding UTF-8 -J-Duser.language=en -d "$pages" \
    -classpath 'cli/target/lib/*' "$sources"/*.java "$sources"/{io,spi}/*.java 2>&1) || {
    echo "$log"
    exit 1
  }
  if grep -A1 -E 'warning: (no comment|no main description|use of default constructor)' <<<"$log"; then exit 1; fi
  echo "Every public member has a comment."
)

# Both archives, unpacked outside the checkout into a folder with an awkward name.
step_archive() (
  checkout=$PWD
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  mkdir "$folder/my tools" "$folder/zip"
  (cd "$folder/zip" && jar --extract --file "$checkout"/cli/target/rankfit-*.zip)
  cd "$folder"
  tar --extract --gzip --file "$checkout"/cli/target/rankfit-*.tar.gz --directory "my tools"
  diff --recursive zip "my tools"
  home=$(echo "$folder/my tools"/rankfit-*)
  ln -s "$home/bin/rankfit" rankfit
  export XDG_CACHE_HOME=$folder/cache

  expect ': converged' ./rankfit fit "$home/examples/life-expectancy.csv" --filled filled.csv --model model.npz
  expect '^Rwanda,1992,[0-9.]+,true' ./rankfit predict model.npz - <<<$'row,col\nRwanda,1992'
  JAVA_OPTS=-Xlog:class+load:file=loaded.txt expect '^ +native +OpenBLAS' ./rankfit info
  # The JDK's own archive lacks this class.
  expect 'shared objects' grep -m1 -F 'AnnotationInvocationHandler source' loaded.txt
  expect '^--model$' completions "$home/completion/rankfit.bash" rankfit fit --mod
  # picocli files an option's values under its label, so two options with one label would offer the same.
  expect '^cauchy$' completions "$home/completion/rankfit.bash" rankfit fit --loss ca

  for jar in "$home"/lib/*.jar; do
    name=${jar##*/}
    [[ $name == rankfit-* ]] || grep -qF "\`${name%%-[0-9]*}\`" "$home/NOTICE.md" || {
      echo "cli/src/dist/NOTICE.md does not give the licence of $name." >&2
      exit 1
    }
  done
)

# Prints what a completion script offers for the last of some words.
completions() {
  bash -c 'source "$0"; compopt() { :; }; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$*; _complete_rankfit
    printf "%s\n" "${COMPREPLY[@]}"' "$@"
}

# Runs a clone of the last commit as the README says, installs it, and builds applications on what was installed.
step_library() (
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  git clone --quiet --depth 1 "file://$PWD" "$folder/clone"

  # A repository that shares the user's downloads but not org.rankfit, so no older build is seen and none is left.
  mkdir -p "$folder/repository/org"
  shopt -s nullglob
  for group in ~/.m2/repository/{*,org/*}; do
    name=${group#~/.m2/repository/}
    [[ $name == org || $name == org/rankfit ]] || ln -s "$group" "$folder/repository/$name"
  done
  cd "$folder/clone"
  repository=-Dmaven.repo.local=$folder/repository
  XDG_CACHE_HOME=$folder/cache expect ': converged' ./rankfit fit examples/flats.csv --filled "$folder/filled.csv"
  require_filled "$folder/filled.csv"

  maven --quiet "$repository" -Dmaven.test.skip=true install
  expect 'VectorKernels.java' list_jar "$folder"/repository/org/rankfit/rankfit-core/*/*-sources.jar Kernels
  expect 'Recovery.html' list_jar "$folder"/repository/org/rankfit/rankfit-core/*/*-javadoc.jar /Recovery

  (cd examples && maven --quiet "$repository" compile)
  for path in '-cp examples/target/classes:examples/target/lib/* example.Tour' \
    '-p examples/target/classes:examples/target/lib -m example/example.Tour'; do
    read -ra where <<<"$path"
    run_example java scalar "${where[@]}"
    run_example java vector --add-modules=jdk.incubator.vector "${where[@]}"
  done

  # The manual's own line. jlink refuses an automatic module, so this also holds the core's dependencies to real ones.
  bash -c "$(grep '^jlink ' docs/library.md)"
  run_example examples/target/image/bin/java vector --add-modules=jdk.incubator.vector -m example/example.Tour

  (cd examples/files && maven --quiet "$repository" compile)
  java -cp 'examples/files/target/classes:examples/files/target/lib/*' example.FillTable examples/flats.csv by-java.csv
  require_filled by-java.csv

  newest=$(jdk_25)
  for jdk in "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')" "$newest"; do
    run_readme "$jdk" "$(mktemp -d -p "$folder")" "$repository"
  done
)

require_filled() {
  expect '^F002,02315,hills,gas,78.8,3,38,137000,147,1,1,3' grep F002 "$1"
  if grep -E ',,|,\s*$' "$1"; then return 1; fi
}

# The README's Java, as the body of a main method in a Maven project of its own. One JDK builds it and runs it.
run_readme() (
  export JAVA_HOME=$1
  project=$2
  mkdir -p "$project/src/main/java"
  cp examples/pom.xml "$project"
  {
    echo 'import org.rankfit.*; public class Readme { public static void main(String[] args) throws Exception {'
    awk '/^```/ && inside { exit } inside; /^```java$/ { inside = 1 }' README.md
    echo '} }'
  } >"$project/src/main/java/Readme.java"
  cd "$project"
  "$JAVA_HOME/bin/java" --version | sed -n 1p
  maven --quiet "$3" compile
  # The one gap of the README's ratings is near 3.
  expect '^[23]\.[0-9]+$' "$JAVA_HOME/bin/java" --add-modules jdk.incubator.vector -cp 'target/classes:target/lib/*' Readme
)

list_jar() {
  jar --list --file "$1" | grep -F "$2"
}

# The example must use the backend and find its matrix and its outlier, and only the JVM may write to standard error.
run_example() {
  local java=$1 backend=$2
  shift 2
  echo "-- $java $*"
  "$java" "$@" >out.txt 2>err.txt || {
    cat err.txt
    return 1
  }
  expect "^rank 2 on the $backend backend" cat out.txt
  expect '^outlier at \(0, ' cat out.txt >/dev/null
  if grep -Ev '^(WARNING: Using incubator modules|(NOTE: )?Picked up )' err.txt; then return 1; fi
}
