#!/usr/bin/env bash
set -euo pipefail
source "$(dirname "$0")/../scripts/common.sh"
cd "$foothill_root"

usage() {
  cat <<END
usage: bash benchmarks/run.sh [FILTER]
       bash benchmarks/run.sh --checker | --timeline | --grading

Builds the benchmarks, runs them and prints a Markdown table. It fails if a result is wrong or a
ratio is above its limit.
  FILTER       only the rows whose work matches this regular expression, in any case
  --checker    instead, what the checker adds to the time and the heap of awkward kernels
  --timeline   instead, what time estimates add
  --grading    instead, what foothill grade costs
END
}

(($# <= 1)) || fail "too many arguments; see bash benchmarks/run.sh --help"
costs=''
case ${1:-} in
  --checker) costs='[cC]heckedAgainstUnchecked' ;;
  --timeline) costs=modelled ;;
  --grading) ;;
  -h | --help) usage && exit ;;
  -*) fail "unknown option '$1'; see bash benchmarks/run.sh --help" ;;
esac

# Only the table goes to stdout.
{
  install_packages test bench
  bash build.sh -DFOOTHILL_BUILD_BENCHMARKS=ON
  say "Building the benchmarks"
  quietly build/build.log cmake --build build --target benchmarks --parallel "$(build_jobs)"
} >&2
[[ ${1:-} != --grading ]] ||
  exec bash scripts/torch.sh build/prefix/bin/foothill env python3 -B benchmarks/grading.py
[[ -z $costs ]] || exec build/benchmarks/benchmarks --benchmark_filter="$costs"
exec bash scripts/venv.sh scripts/requirements.txt python3 -B -m benchmarks.table build "$@"
