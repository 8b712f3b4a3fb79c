#!/usr/bin/env bash
set -euo pipefail
source "$(dirname "$0")/scripts/common.sh"

usage() {
  cat <<END
usage: bash build.sh [--prefix FOLDER] [--package] [--wheel] [-DOPTION=VALUE...] [-t [FILTER]]
       bash build.sh [--experimental] --run_example OPERATOR eager [cust] [--vendor_name=NAME] [--soc=CHIP]

Installs missing system packages, builds Foothill and installs it into build/prefix.
  --prefix FOLDER   also install it into FOLDER
  --package         also make a .deb and a .tar.gz in build/packages
  --wheel           also make a wheel for pip in build/packages
  -DOPTION=VALUE    an option for CMake, kept for later builds
  -t [FILTER]       also build and run the unit tests, or those whose names hold FILTER
  --run_example     also run the examples of a built-in operator; with cust, from a package of its own
END
}

prefix='' package='' wheel='' cmake_options=() example=() example_options=() unit_tests='' filter=''
while (($#)); do
  case $1 in
    --prefix) prefix=${2:?"--prefix needs a folder"} && shift ;;
    --prefix=*) prefix=${1#*=} ;;
    --package) package=yes ;;
    --wheel) wheel=yes ;;
    -D*) cmake_options+=("$1") ;;
    -t | --test)
      unit_tests=yes cmake_options+=(-DFOOTHILL_BUILD_TESTS=ON)
      if [[ ${2:--} != -* ]]; then filter=$2 && shift; fi
      ;;
    --run_example) example=("${2:?"--run_example needs an operator"}" "${3:-eager}") && shift $(($# > 2 ? 2 : 1)) ;;
    cust | --vendor_name=* | --soc=*) example_options+=("$1") ;;
    --experimental) ;; # the vendor keeps some operators apart, and Foothill does not
    -h | --help) usage && exit ;;
    *) fail "unknown argument '$1'; see bash build.sh --help" ;;
  esac
  shift
done
((${#example[@]} || !${#example_options[@]})) || fail "'${example_options[0]}' needs --run_example"

build=$foothill_root/build
log=$build/build.log
if ! mkdir -p "$build" 2>/dev/null || [[ ! -w $build ]]; then
  fail "cannot write in $build; use a clone of your own, or the run.sh of an install"
fi
install_packages run build ${package:+package} ${wheel:+wheel} ${unit_tests:+test}
exec 9>"$build/.lock"
flock 9

# The cache of a copied or moved checkout would go on building the original.
if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$foothill_root" "$build/CMakeCache.txt"; then
  rm -rf "$build"/{CMakeCache.txt,CMakeFiles,Makefile,build.ninja,prefix}
fi
if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]] || ((${#cmake_options[@]})); then
  CMAKE_GENERATOR=Ninja quietly "$log" cmake -S "$foothill_root" -B "$build" "${cmake_options[@]}"
fi

if [[ -d $build/prefix ]]; then
  say "Bringing the toolchain up to date"
else
  say "Building the toolchain. This takes some minutes, once; the log is $log"
fi
quietly "$log" cmake --build "$build" --target prefix --parallel "$(build_jobs)"

if [[ $unit_tests ]]; then
  say "Building the tests"
  quietly "$log" cmake --build "$build" --parallel "$(build_jobs)"
  bash "$foothill_root/scripts/unit_tests.sh" "$filter"
fi
if [[ $prefix ]]; then
  quietly "$log" cmake --install "$build" --prefix "$(realpath -m "$prefix")"
  say "Installed. To use it: source $prefix/set_env.sh"
fi
if [[ $package ]]; then
  quietly "$log" cpack --config "$build/CPackConfig.cmake"
  say "Made" "$build"/packages/*.{deb,tar.gz}
fi
if [[ $wheel ]]; then
  rm -f "$build"/packages/foothill-*.whl
  quietly "$log" bash "$foothill_root/scripts/wheel.sh" "$build" "$build/packages"
  say "Made" "$build"/packages/foothill-*.whl
fi
if ((${#example[@]})); then
  bash "$foothill_root/scripts/run_example.sh" "$build/prefix" "${example[@]}" "${example_options[@]}"
fi
