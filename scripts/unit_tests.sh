#!/usr/bin/env bash
# usage: bash scripts/unit_tests.sh [FILTER]
# Runs the GoogleTest programs in build/. FILTER is a GoogleTest filter, or part of a test's name.
set -euo pipefail
source "$(dirname "$0")/common.sh"

filter=${1:-*}
[[ $filter == *[*:?-]* ]] || filter="*$filter*"
ran=0 failed=()
while IFS= read -r -u 3 program; do
  [[ $("$program" --gtest_list_tests "--gtest_filter=$filter") == *$'\n  '* ]] || continue
  say "${program##*/}"
  ran=$((ran + 1))
  "$program" --gtest_brief=1 "--gtest_filter=$filter" || failed+=("${program##*/}")
done 3< <(find "$foothill_root/build/tests" -type f -executable -name '*_test' | sort)
((ran)) || fail "no unit test matches '$filter'"
((${#failed[@]} == 0)) || fail "these suites failed: ${failed[*]}"
