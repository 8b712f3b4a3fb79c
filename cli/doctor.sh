#!/usr/bin/env bash
# The checks of `foothill doctor`. Each prints what it found, and fails if that will not do.
set -uo pipefail

prefix=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
problems=0

# report problem|note TITLE CHECK ADVICE: only a problem makes the command fail.
report() {
  local verdict=ok found
  found=$("$3" 2>&1) || verdict=$1
  printf '%-8s %-12s %s\n' "$verdict" "$2" "${found//$'\n'/$'\n'                      }"
  [[ $verdict == ok ]] || printf '%21s -> %s\n' '' "$4"
  [[ $verdict != problem ]] || ((++problems))
}

have() { command -v "$1" >/dev/null || { echo "$1 was not found" && false; }; }

is_from_wheel() { [[ -f $prefix/wheel.json ]]; }

version_of() { have "$1" && "$1" --version | sed -n 1p; }

check_compiler() {
  "$prefix/bin/bisheng" -dumpmachine >/dev/null || return
  have ld && have objcopy && echo "version $("$prefix/bin/bisheng" -dumpversion)," \
    "for $("$prefix/bin/bisheng" -dumpmachine)"
}

check_rewriter() {
  local rewriter=$prefix/libexec/foothill/foothill-rewrite
  [[ -x $rewriter ]] || { echo "this install was built without it" && return 1; }
  ! ldd "$rewriter" | grep 'not found' && echo "$rewriter"
}

check_kernel() {
  "$prefix/bin/bisheng" --run-mode=cpu "$prefix/share/foothill/single_file.asc" -o "$scratch/kernel" &&
    (cd "$scratch" && ./kernel >/dev/null) && echo "builds, runs and gives the right answer"
}

check_cmake() {
  version_of cmake || return
  echo 'cmake_minimum_required(VERSION 3.22)' >"$scratch/version.cmake"
  cmake -P "$scratch/version.cmake" 2>/dev/null || return
  { is_from_wheel && command -v ninja >/dev/null; } || have make
}

check_python() { version_of python3; }

check_numpy() {
  python3 -c 'import numpy; print(numpy.__version__)' 2>/dev/null ||
    { echo "python3 cannot import it" && false; }
}

is_ours() { [[ $(realpath -m -- "$1") == "$prefix" || $(realpath -m -- "$1") == "$prefix"/* ]]; }

check_environment() {
  [[ ${ASCEND_HOME_PATH:-} ]] || { echo "ASCEND_HOME_PATH is not set" && return 1; }
  is_ours "$ASCEND_HOME_PATH" || { echo "ASCEND_HOME_PATH is $ASCEND_HOME_PATH" && return 1; }
  have bisheng || return
  is_ours "$(command -v bisheng)" || { echo "bisheng is $(command -v bisheng)" && return 1; }
  echo "$prefix"
}

check_other_toolkits() {
  local folder folders
  if [[ ${ASCEND_INSTALL_PATH:-} ]] && ! is_ours "$ASCEND_INSTALL_PATH"; then
    echo "ASCEND_INSTALL_PATH is $ASCEND_INSTALL_PATH, and many projects prefer it" && return 1
  fi
  IFS=: read -ra folders <<<"${LD_LIBRARY_PATH:-}"
  for folder in "${folders[@]}"; do
    is_ours "${folder:-.}" && break
    if [[ -e $folder/libascendcl.so || -e $folder/libfoothill.so ]]; then
      echo "LD_LIBRARY_PATH finds another runtime first, in $folder" && return 1
    fi
  done
  echo "none is in the way"
}

check_settings() {
  local name status=0
  for name in "${!FOOTHILL_@}"; do
    if grep -q "^| \`$name\`" "$prefix/docs/settings.md"; then
      echo "$name=${!name}"
    else
      echo "$name is no setting" && status=1
    fi
  done
  [[ ${!FOOTHILL_*} ]] || echo "the defaults"
  return $status
}

check_gdb() { version_of gdb && gdb -nx -batch -ex 'python pass'; }

report problem compiler check_compiler "install g++ and binutils, or set CXX"
report problem rewriter check_rewriter \
  "install the Clang packages that scripts/packages.txt names, and build Foothill again"
report problem kernel check_kernel "mend what this names, and any problem above"
report problem CMake check_cmake "install make, and cmake 3.22 or later"
report problem Python check_python "install python3"
report note numpy check_numpy "the samples fetch their own; for other projects, install python3-numpy"
if is_from_wheel; then
  report note environment check_environment "run a project's own commands with: foothill env COMMAND"
else
  report problem environment check_environment "run: source $(printf %q "$prefix/set_env.sh")"
fi
report problem toolkits check_other_toolkits "take it out of that variable"
report note settings check_settings "see $prefix/docs/settings.md"
report note gdb check_gdb "to debug kernels, install gdb with Python"

((problems == 0)) || { echo "Problems: $problems" && exit 1; }
echo "Foothill is ready."
