#!/usr/bin/env bash
# usage: venv.sh REQUIREMENTS_FILE COMMAND [ARGUMENT...]
# Runs a command in Foothill's virtual environment, which gets those Python packages on first use.
set -euo pipefail
source "$(dirname "$0")/common.sh"

requirements=$1
shift
venv=$foothill_cache/venv
stamp=$venv/installed-$(basename "$requirements")

is_ready() { [[ -x $venv/bin/python3 ]] && cmp -s "$requirements" "$stamp"; }

if ! is_ready; then
  mkdir -p "$foothill_cache"
  (
    flock 9
    is_ready && exit
    say "Installing the Python packages of $(basename "$requirements") into $venv"
    if [[ ! -x $venv/bin/python3 || ! -x $venv/bin/pip ]]; then
      python3 -c 'import ensurepip' 2>/dev/null || install_packages venv
      python3 -m venv --clear "$venv"
    fi
    "$venv/bin/python3" -m pip install --quiet --disable-pip-version-check -r "$requirements" ||
      fail "cannot install these Python packages: $(xargs <"$requirements")"
    cp "$requirements" "$stamp"
  ) 9>"$venv.lock" >&2
fi
PATH=$venv/bin:$PATH exec "$@"
