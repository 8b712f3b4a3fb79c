#!/usr/bin/env bash
# usage: wheel.sh BUILD_FOLDER OUTPUT_FOLDER
# Makes the wheel from what a build folder has compiled. `bash build.sh --wheel` runs this.
set -euo pipefail
source "$(dirname "$0")/common.sh"

# It may call anything in this machine's C library, and pip refuses it where that is older.
glibc=$(getconf GNU_LIBC_VERSION | grep -oE '[0-9]+\.[0-9]+' | tr . _)
SKBUILD_WHEEL_TAGS=py3-none-manylinux_${glibc}_$(uname -m) \
  SKBUILD_CMAKE_DEFINE=FOOTHILL_BUILD_FOLDER=$(realpath "$1") \
  bash "$foothill_root/scripts/venv.sh" "$foothill_root/scripts/requirements.txt" \
  python3 -m pip wheel --no-deps --no-cache-dir --wheel-dir "$2" "$foothill_root"
