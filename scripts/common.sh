# shellcheck shell=bash
# What Foothill's shell scripts share.

# A checkout, or share/foothill in an install.
foothill_root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck disable=SC2034 # The scripts that source this file use it.
foothill_cache=$(realpath -ms -- "${FOOTHILL_CACHE:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/foothill}")

say() { echo "==> $*"; }

fail() {
  echo "error: $*" >&2
  exit 1
}

# quietly LOG COMMAND...: runs the command, and shows its output only if it fails.
quietly() {
  local log=$1
  shift
  "$@" >"$log" 2>&1 && return
  cat "$log" >&2
  fail "this command failed: $*"
}

# As many compilers as the CPUs and the memory allow: the largest files take over 1 GiB each.
build_jobs() {
  local cpus by_memory
  cpus=$(nproc)
  by_memory=$(awk '/^MemTotal:/ { print int($2 / 2000000) + 1 }' /proc/meminfo)
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((cpus < by_memory ? cpus : by_memory))}"
}

packages_wanted() {
  local llvm=19 group package program
  if grep -qs '^UBUNTU_CODENAME=jammy' /etc/os-release; then llvm=14; fi
  while read -r group package program; do
    [[ " $* " == *" $group "* ]] || continue
    # Ubuntu 22.04 keeps the sanitizers' libraries in libclang-common.
    [[ $llvm != 14 || $package != libclang-rt-@LLVM@-dev ]] || continue
    command -v "$program" >/dev/null || echo "${package//@LLVM@/$llvm}"
  done <"$foothill_root/scripts/packages.txt"
}

# missing_packages GROUP...: lists what is missing of those groups in packages.txt.
missing_packages() {
  # Without dpkg, CMake names whatever it cannot find.
  command -v dpkg-query >/dev/null || return 0
  local wanted
  mapfile -t wanted < <(packages_wanted "$@")
  ((${#wanted[@]})) || return 0
  printf '%s\n' "${wanted[@]}" | grep -vxFf <(
    # A package may stand in for a renamed one, as libdw1t64 does for libdw1.
    dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides}\n' "${wanted[@]}" '*' 2>/dev/null |
      sed -n 's/^installed //p' | tr , '\n' | awk '{ print $1 }'
  ) || true
}

# install_packages GROUP...: installs those.
install_packages() {
  local missing as_root=() log
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0

  local install=(apt-get install -y --no-install-recommends "${missing[@]}")
  say "Installing the missing packages: ${missing[*]}"
  if [[ $(id -u) != 0 ]]; then
    sudo true 2>/dev/null || fail "that needs root. Have this run as root, then try again:
    apt-get update && ${install[*]}"
    as_root=(sudo)
  fi
  log=$(mktemp)
  # One broken source fails the update, although the packages may well be available.
  "${as_root[@]}" apt-get update >"$log" 2>&1 || cat "$log" >&2
  quietly "$log" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive "${install[@]}" </dev/null
  rm "$log"
}
