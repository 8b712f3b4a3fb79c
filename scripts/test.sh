#!/usr/bin/env bash
# usage: bash scripts/test.sh [CTEST_OPTION...]
# Sets the machine up, builds the toolchain and the tests in the folder that run.sh uses, and runs
# the tests. For example, `-R samples` selects suites by name.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$foothill_root"

install_packages run build package wheel test
bash build.sh -DFOOTHILL_BUILD_TESTS=ON -DFOOTHILL_BUILD_BENCHMARKS=ON
say "Building the tests and the benchmarks"
quietly build/build.log cmake --build build --parallel "$(build_jobs)"
ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
