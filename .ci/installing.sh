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
  expect 'shared objects' grep -m1 -F '(top)' loaded.txt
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

# Installs a clone of the last commit, and runs the example project on what was installed.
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
  maven --quiet -Dmaven.repo.local="$folder/repository" -Dmaven.test.skip=true install
  expect 'VectorKernels.java' list_jar "$folder"/repository/org/rankfit/rankfit-core/*/*-sources.jar Kernels
  expect 'Recovery.html' list_jar "$folder"/repository/org/rankfit/rankfit-core/*/*-javadoc.jar /Recovery

  cd examples
  maven --quiet -Dmaven.repo.local="$folder/repository" compile
  for path in '-cp target/classes:target/lib/* example.Tour' '-p target/classes:target/lib -m example/example.Tour'; do
    read -ra where <<<"$path"
    run_example scalar "${where[@]}"
    run_example vector --add-modules=jdk.incubator.vector "${where[@]}"
  done
)

list_jar() {
  jar --list --file "$1" | grep -F "$2"
}

# The example must use the backend and find its matrix and its outlier, and only the JVM may write to standard error.
run_example() {
  local backend=$1
  shift
  echo "-- java $*"
  java "$@" >out.txt 2>err.txt || {
    cat err.txt
    return 1
  }
  expect "^rank 2 on the $backend backend" cat out.txt
  expect '^outlier at \(0, ' cat out.txt >/dev/null
  if grep -Ev '^(WARNING: Using incubator modules|(NOTE: )?Picked up )' err.txt; then return 1; fi
}
