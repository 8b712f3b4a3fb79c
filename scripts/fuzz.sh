#!/usr/bin/env bash
# usage: bash scripts/fuzz.sh options|rewriter [SECONDS]
# Builds that libFuzzer target in build-fuzz/, and runs it on one core, by default for 180 seconds.
# It stops at the first finding. The corpus grows from run to run.
set -euo pipefail
source "$(dirname "$0")/common.sh"

target=${1:-}
seconds=${2:-180}
[[ $target == options || $target == rewriter ]] || fail "the target is 'options' or 'rewriter'"
[[ $seconds =~ ^[1-9][0-9]*$ ]] || fail "'$seconds' is no number of seconds"
sources=$foothill_root/tests/fuzz/libfuzzer
build=$foothill_root/build-fuzz
work=$build/$target
mkdir -p "$work"/{corpus,findings,files}

install_packages build fuzz
say "Building ${target}_fuzzer"
quietly "$build/log" cmake -S "$sources" -B "$build" -DCMAKE_CXX_COMPILER=clang++-19
quietly "$build/log" cmake --build "$build" --target "${target}_fuzzer" -j "$(build_jobs)"

say "Fuzzing for $seconds seconds"
options=(-max_total_time="$seconds" -max_len=1024 -timeout=60 -close_fd_mask=2 -print_funcs=0
  -artifact_prefix="$work/findings/")
if [[ -f $sources/$target.dict ]]; then options+=(-dict="$sources/$target.dict"); fi
cd "$work/files"
"$build/${target}_fuzzer" "${options[@]}" "$work/corpus" "$sources/$target" ||
  fail "to repeat a finding: cd $work/files && ../../${target}_fuzzer ../findings/FILE"
say "No findings"
