#!/usr/bin/env bash
# usage: bash scripts/torch.sh [--version X.Y] COMMAND [ARGUMENT...]
# Runs a command with a PyTorch for the CPU and the grader's packages, which it installs from
# conda-forge on first use. The usual x86 wheel would bring gigabytes of CUDA. With no installer for
# that, the status is 77.
set -euo pipefail
source "$(dirname "$0")/common.sh"

version=2.10
if [[ ${1:-} == --version ]]; then version=${2:?"--version needs a release"} && shift 2; fi
packages=(python=3.11 "pytorch=$version.*=cpu_generic*" numpy ml_dtypes pytest setuptools)
packages+=(pandas psutil ray-core tqdm)
folder=$foothill_cache/torch-$version

is_ready() { [[ $(cat "$folder/installed" 2>/dev/null) == "${packages[*]}" ]]; }

if ! is_ready; then
  installer=$(type -P micromamba mamba conda | head -1) || true
  if [[ ! $installer ]]; then
    echo "PyTorch is missing, and micromamba, mamba or conda would be needed to install it" >&2
    exit 77
  fi
  mkdir -p "$foothill_cache"
  (
    flock 9
    is_ready && exit
    say "Installing PyTorch $version into $folder"
    rm -rf "$folder"
    quietly "$folder.log" "$installer" create -y -p "$folder" --override-channels -c conda-forge \
      "${packages[@]}"
    echo "${packages[*]}" >"$folder/installed"
  ) 9>"$folder.lock" >&2
fi
PATH=$folder/bin:$PATH exec "$@"
