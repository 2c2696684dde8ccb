# shellcheck shell=bash
# A step of .ci/run.

# Follows docs/design.md in a copy of the sources: its one file and its one line give a loss that the command knows.
step_likelihood() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  ./rankfit --version
  {
    echo 'package org.rankfit.internal.likelihood;'
    sed -n '/^public final class Student/,/^}/p' docs/design.md
  } >"$work/Student.java"
  line=$(grep -o 'STUDENT([^)]*),' docs/design.md)
  sed "s/^    POISSON,/& $line/" core-vector/src/main/java/org/rankfit/internal/model/LossKind.java >"$work/LossKind.java"
  path="$work:$PWD/cli/target/rankfit.jar:$PWD/cli/target/lib/*"
  javac -proc:none -cp "$path" -d "$work" "$work"/*.java
  cd "$work"
  rankfit() { java -cp "$path" org.rankfit.cli.Main "$@"; }
  rankfit simulate --rows 80 --rank 3 --oversampling 6 --noise student --data train.csv --truth test.csv
  rankfit fit train.csv --test test.csv --loss squared --json >squared.json
  expect '"student"' rankfit fit train.csv --test test.csv --loss student --model model.npz --json >student.json
  rankfit predict model.npz test.csv >/dev/null
  rmse() { tr -d ' \n' <"$1" | sed 's/.*"test":{[^}]*"rmse":\([^,}]*\).*/\1/'; }
  awk -v student="$(rmse student.json)" -v squared="$(rmse squared.json)" \
    'BEGIN { print "RMSE", student, "against", squared; exit !(0 < student && student < squared) }'
)
