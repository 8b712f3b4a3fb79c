#!/usr/bin/env bash
# usage: bash scripts/stress.sh [PYTEST_OPTION...]
# Runs every stress case, the slow ones included, and then measures how time and memory grow.
# It needs 8 GiB of memory.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$foothill_root"

install_packages run build test
bash build.sh -DFOOTHILL_BUILD_BENCHMARKS=ON
say "Building the benchmarks"
quietly build/build.log cmake --build build --target benchmarks --parallel "$(build_jobs)"
bash scripts/venv.sh scripts/requirements-dev.txt pytest tests/stress -m '' "$@"
build/benchmarks/benchmarks --benchmark_filter=growth
