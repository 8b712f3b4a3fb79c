# shellcheck shell=bash
# The run logic of every sample, and of every project made by `foothill new`. A sample's run.sh
# sources this file, describes the sample with the next three functions, and calls `run_sample`.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../scripts/common.sh"

if grep -q $'\r$' "$0"; then
  fail "$0 has Windows line ends; remove them with: sed -i 's/\\r\$//' $(printf %q "$0")"
fi

checks=()
supported=()
cmake_options=()

# check OUTPUT GOLDEN [OPTION...]: two files in output/, and options of `foothill compare`.
check() { checks+=("$*"); }

# supports PATTERN...: the only chips that the sample runs on, by name or by architecture.
supports() { supported+=("$@"); }

# define NAME=VALUE: a variable for the sample's CMakeLists.txt.
define() { cmake_options+=("-D$1"); }

readonly default_chip=Ascend310B4
sample=$(dirname "$(readlink -f "$0")")

sample_names() {
  local script
  for script in "$foothill_root"/samples/*/run.sh; do basename "$(dirname "$script")"; done | xargs
}

usage() {
  cat <<END
usage: bash run.sh [OPTION...]

Builds a sample, runs it on the emulated device and compares its output with numpy's.
  -r, --run-mode MODE          cpu (the default), npu, or sim, which also estimates the time
  -v, --soc-version CHIP       by default $default_chip, or else the first that the sample supports
  -s, --sample NAME            by default $(basename "$sample"); one of: $(sample_names)
  -i, --install-path FOLDER    use this Foothill install
  -b, --build-type TYPE        by default Debug in cpu mode, and Release in the others
  -p, --install-prefix FOLDER  where the sample's program goes; by default out/ in its folder
  -h, --help
END
}

parse_options() {
  local words
  words=$(getopt --name run.sh --alternative --options r:v:s:i:b:p:h \
    --longoptions run-mode:,soc-version:,sample:,install-path:,build-type:,install-prefix:,help \
    -- "$@") || fail "see bash run.sh --help"
  eval "set -- $words"
  mode=cpu chip='' chosen_sample='' toolkit='' build_type='' out='' other_options=()
  while [[ $1 != -- ]]; do
    [[ $1 == -h || $1 == --help ]] && usage && exit
    [[ $2 ]] || fail "the value of $1 is empty"
    case $1 in
      -r | --run-mode) mode=$2 ;;
      -v | --soc-version) chip=$2 ;;
      -s | --sample) chosen_sample=$2 ;;
      -i | --install-path) toolkit=$(realpath -m -- "$2") ;;
      -b | --build-type) build_type=$2 ;;
      -p | --install-prefix) out=$(realpath -m -- "$2") ;;
    esac
    [[ $1 == -s || $1 == --sample ]] || other_options+=("$1" "$2")
    shift 2
  done
  (($# == 1)) || fail "unexpected argument '$2'; see bash run.sh --help"

  case $mode in
    cpu) build_type=${build_type:-Debug} ;;
    sim | npu) build_type=${build_type:-Release} ;;
    *) fail "unknown run mode '$mode'; the valid ones are cpu sim npu" ;;
  esac
  local types="Debug Release RelWithDebInfo MinSizeRel"
  [[ " ${types,,} " == *" ${build_type,,} "* ]] ||
    fail "unknown build type '$build_type'; the valid ones are $types"
}

switch_to_chosen_sample() {
  local folder
  for folder in "$foothill_root/samples/$chosen_sample" "$chosen_sample"; do
    if [[ -f $folder/run.sh ]]; then exec bash "$folder/run.sh" "${other_options[@]}"; fi
  done
  fail "unknown sample '$chosen_sample'; the valid ones are $(sample_names)"
}

# `foothill socs` would tell only after minutes of building, so this reads the table's source.
check_chip_before_building() {
  local chips
  chips=$(grep -oiP '(?<= \{")(ascend|dav-)[\w-]+(?=", +[k"])' "$foothill_root/catalog/src/chips.cpp" | xargs)
  [[ ! $chip || " ${chips,,} " == *" ${chip,,} "* ]] ||
    fail "unknown chip '$chip'; the valid ones are $chips"
}

is_from_wheel() { [[ -f $1/wheel.json ]]; }

prepare_toolkit() {
  if [[ ! $toolkit && -f $foothill_root/build.sh ]] && is_from_wheel "${ASCEND_HOME_PATH:-}"; then
    toolkit=$ASCEND_HOME_PATH
    say "Using the wheel's toolchain in $toolkit, and not building this checkout's"
  fi
  if [[ ! $toolkit && -f $foothill_root/build.sh ]]; then
    check_chip_before_building
    bash "$foothill_root/build.sh"
    toolkit=$foothill_root/build/prefix
  else
    toolkit=${toolkit:-$(realpath "$foothill_root/../..")}
    [[ -x $toolkit/bin/foothill ]] || fail "$toolkit is not a Foothill install: it has no bin/foothill"
    is_from_wheel "$toolkit" || install_packages run
  fi
  # shellcheck source=cmake/install/set_env.sh
  source "$toolkit/set_env.sh"
}

supported_chips() {
  local name architecture pattern
  foothill socs | tail -n +2 | while read -r name architecture _; do
    for pattern in "${supported[@]:-*}"; do
      # shellcheck disable=SC2053 # The right side is a pattern.
      if [[ $name == $pattern || $architecture == $pattern ]]; then echo "$name" && break; fi
    done
  done | xargs
}

# Sets `chip` to the full name of a chip that the sample supports.
choose_chip() {
  local chips
  chips=$(supported_chips)
  [[ $chips ]] || fail "no chip matches '${supported[*]}' in $sample/run.sh"
  if [[ $chip ]]; then
    chip=$(foothill socs -- "$chip" | awk 'NR == 2 { print $1 }')
    [[ " $chips " == *" $chip "* ]] ||
      fail "$(basename "$sample") does not run on $chip; the valid chips are $chips"
  elif [[ " $chips " == *" $default_chip "* ]]; then
    chip=$default_chip
  else
    chip=${chips%% *}
  fi
}

enter_work_folder() {
  local work=$sample reason=''
  if [[ ! -w $sample ]]; then
    reason="$sample is read-only"
  elif is_from_wheel "${sample%/share/foothill/samples/*}"; then
    reason="This sample belongs to the wheel"
  fi
  if [[ $reason ]]; then
    work=$foothill_cache/samples/$(basename "$sample")
    say "$reason, so the results go to $work"
  fi
  mkdir -p "$work"/{input,output}
  cd "$work"
  out=${out:-$work/out}
}

# The log, without the progress lines and the commands of ninja and make.
show_compiler_messages() {
  LC_ALL=C sed -E '/^FAILED: /,+1d; /^(\[ *[0-9]+(\/[0-9]+|%)\] |ninja: build stopped|g?make[][0-9]*: \*\*\* \[)/d' \
    build/build.log >&2
}

build_sample() {
  say "Building $(basename "$sample") for $chip in $mode mode"
  local generator="Unix Makefiles"
  if command -v ninja >/dev/null; then generator=Ninja; fi
  local configure=(cmake -S "$sample" -B "$PWD/build" -G "$generator" "-DRUN_MODE=$mode"
    "-DSOC_VERSION=$chip" "-DCMAKE_BUILD_TYPE=$build_type" "-DCMAKE_INSTALL_PREFIX=$out"
    "-DASCEND_CANN_PACKAGE_PATH=$toolkit" "${cmake_options[@]}")
  if [[ ! -f build/configured-by || $(<build/configured-by) != "${configure[*]}" ]]; then
    rm -rf build
    mkdir build
    quietly build/build.log "${configure[@]}"
    echo "${configure[*]}" >build/configured-by
  fi
  local status=0
  cmake --build build --parallel "$(build_jobs)" >build/build.log 2>&1 || status=$?
  if ((status)) || grep -q 'warning: ' build/build.log; then show_compiler_messages; fi
  ((status == 0)) || fail "the build failed; $PWD/build/build.log has its commands"
  CMAKE_INSTALL_ALWAYS=1 quietly build/build.log cmake --install build
}

choose_python() {
  local probe='import importlib.util, sys; sys.exit(not importlib.util.find_spec("numpy"))'
  python=(python3)
  python3 -c "$probe" 2>/dev/null ||
    python=(bash "$foothill_root/scripts/venv.sh" "$foothill_root/scripts/requirements.txt" python3)
}

run_program() {
  local row
  # A result of an earlier run must not pass for this one's.
  for row in "${checks[@]}"; do rm -f "output/${row%% *}"; done
  rm -rf output/OPPROF_*
  if [[ $mode == sim ]]; then export FOOTHILL_PROFILE=${FOOTHILL_PROFILE:-$PWD/output}; fi
  "${python[@]}" "$sample/scripts/gen_data.py"
  say "Running $out/bin/ascendc_kernels_bbit"
  "$out/bin/ascendc_kernels_bbit" || fail "the program ended with status $?"
}

verify_results() {
  local own=$sample/scripts/verify_result.py verifier=(foothill compare) row output golden options
  if [[ -f $own ]]; then verifier=("${python[@]}" "$own"); fi
  for row in "${checks[@]}"; do
    read -r output golden options <<<"$row"
    [[ -f output/$output ]] || fail "the program did not write output/$output"
    md5sum "output/$golden" "output/$output"
    # shellcheck disable=SC2086 # The options are several words.
    "${verifier[@]}" "output/$output" "output/$golden" $options
  done
}

run_sample() {
  parse_options "$@"
  if [[ $chosen_sample ]]; then switch_to_chosen_sample; fi
  ((${#checks[@]})) || fail "$sample/run.sh has no 'check' line"
  prepare_toolkit
  choose_chip
  enter_work_folder
  build_sample
  choose_python
  run_program
  verify_results
}
