#!/usr/bin/env bash
# usage: bash scripts/matrix.sh [BUILD...]
# Makes and tests the builds that CI leaves out, by default all of them, each in build-BUILD.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$foothill_root"

# In `suites`, * stands for all. A function prepare_BUILD runs before its build, and check_BUILD
# after it, in place of its suites alone.
numeric='basic vector copy cube math norm transform matmul'
builds="
# build  | compiler              | LLVM | flags                                 | suites
asan     | g++                   | 19   | -Og -g1 -fsanitize=address,undefined  | *
tsan     | g++                   | none | -O0 -g1 -fsanitize=thread             | runtime launcher cores
aarch64  | aarch64-linux-gnu-g++ | none | -O2                                   | $numeric launcher cores simt simt_math
gcc11    | g++-11                | 14   | -O0                                   | compiler_scripts simt_scripts
clang    | clang++-19            | 19   | -O0                                   | compiler_scripts
no-clang | c++                   | none |                                       |
"

# compile FOLDER TARGET...
compile() { cmake --build "$1" --parallel "$(build_jobs)" --target "${@:2}"; }

# run_suites [CTEST_OPTION...]
run_suites() {
  local pattern=${suites//\*/.*}
  ctest --test-dir "$folder" --output-on-failure --no-tests=error -R "^(${pattern// /|})\$" "$@"
}

run_main_job() { bash "$folder/prefix/run.sh" -r cpu -v Ascend310B4; }

# fails_with PHRASE COMMAND...
fails_with() {
  local output
  ! output=$("${@:2}" 2>&1) || fail "this command should have failed: ${*:2}"
  [[ $(tr -s ' \n' ' ' <<<"$output") == *"$1"* ]] || fail "'${*:2}' did not say '$1', but: $output"
}

check_asan() {
  # Every program that loads the library must load the sanitizer first. The tests' own programs get
  # it from these compilers, and Python from LD_PRELOAD. Both then leak what they never free.
  mkdir -p "$folder/bin"
  local name first
  first=-Wl,--push-state,--no-as-needed,$(g++ -print-file-name=libasan.so),--pop-state
  for name in c++ g++ clang++-19; do
    printf '#!/bin/sh\nexec %s -Wno-unused-command-line-argument %s "$@"\n' \
      "$(command -v "$name")" "$first" >"$folder/bin/$name"
    chmod +x "$folder/bin/$name"
  done
  export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
  run_suites -E _scripts
  # LLVM replaces a thread's signal stack, which the sanitizer would then fail to free.
  export ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0:use_sigaltstack=0
  # Those builds of a user's own need an ordinary install: Clang's sanitizer cannot join GCC's.
  # An instrumented library is also large and names its sources, and its memory cannot be measured.
  # The sanitizer has a handler for SIGSEGV from the start.
  local left_out=(
    install/package_test.py::test_the_archive_is_small
    install/wheel_test.py
    embedding/claims_test.py::test_launches_take_no_more_memory_under_a_claim
    embedding/settings_test.py::test_a_host_can_decline_the_signal_handlers
    install/generations_test.py::test_the_install_does_not_name_the_checkout
    stress/wrong_kernels_test.py::test_the_heap_limit
    stress/large_jobs_test.py::test_{blocks_that_each_know,launches_take_no_more_memory}
    stress/large_jobs_test.py::test_{many_streams_run_kernels,a_host_with_no_room}
  )
  export PYTEST_ADDOPTS="--ignore=tests/stress/sanitizer_test.py ${left_out[*]/#/--deselect=tests/}"
  local in_python='(aclnn|cli|python|registers|simt)_scripts' # they load it into pytest's process
  export PATH=$folder/bin:$PATH
  suites='*_scripts' run_suites -E "^$in_python\$"
  LD_PRELOAD="$(g++ -print-file-name=libasan.so) libstdc++.so.6" suites=$in_python run_suites
}

# Unpacks the arm64 libraries, with package lists of its own so that the system's stay as they are.
prepare_aarch64() {
  local root=$folder/sysroot lists=$folder/apt package
  options+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
    "-DCMAKE_PREFIX_PATH=$root/usr" -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64)
  export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
  export QEMU_SET_ENV=LD_LIBRARY_PATH=$root/usr/lib/aarch64-linux-gnu
  [[ ! -d $root ]] || return 0
  local apt=(-o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State::Lists=$lists"
    -o "Dir::Cache=$lists" -o Dir::State::status=/dev/null)
  mkdir -p "$lists/partial"
  # As in install_packages, one broken source must not stop it.
  apt-get "${apt[@]}" -qq update || true
  apt-cache "${apt[@]}" depends --recurse --important libboost-context-dev libfmt-dev libhwy-dev \
    libgtest-dev libdw-dev | grep -E '^(lib(boost|fmt|hwy|gtest|dw|elf|bz2|lzma|zstd)|zlib)' |
    (cd "$lists" && xargs apt-get "${apt[@]}" -qq download)
  for package in "$lists"/*.deb; do dpkg-deb --extract "$package" "$lists/unpacked"; done
  cp -a "$lists/unpacked/lib" "$lists/unpacked/usr" # where the linker looks for zlib and its like
  mv "$lists/unpacked" "$root"
  rm -r "$lists"
}

# The suites and the Add sample must read and write the same bits as in the usual build.
check_aarch64() {
  local native=$PWD/build work=$folder/compared sample=$PWD/samples/AddKernelInvocationNeo suite
  # shellcheck disable=SC2046,SC2086 # Each suite is a word.
  set -- $(printf '%s_test ' $numeric)
  cmake -B "$native" -G Ninja -DFOOTHILL_BUILD_TESTS=ON >/dev/null
  compile "$native" prefix digest "$@"
  compile "$folder" digest
  rm -rf "$work"
  mkdir -p "$work"/{input,output}

  # The driver and the rewriter of the usual build serve the cross-compiler.
  local sources=("$sample/add_custom.cpp" "$sample/main.cpp" "-I$sample/../common" -O2)
  local bisheng=("$native/prefix/bin/bisheng" --npu-soc=Ascend310B4 -x asc)
  local library=("$folder/libfoothill.so" "-Wl,-rpath,$folder"
    "-Wl,-rpath-link,$folder/sysroot/usr/lib/aarch64-linux-gnu")
  cd "$work"
  bash "$foothill_root/scripts/venv.sh" "$foothill_root/scripts/requirements.txt" \
    python3 "$sample/scripts/gen_data.py"
  CXX=g++ "${bisheng[@]}" "${sources[@]}" -o add_native
  "${bisheng[@]}" "${sources[@]}" -c
  "$CXX" add_custom.o main.o "${library[@]}" -o add_aarch64

  "${bisheng[@]}" "$foothill_root/tests/ports/scalar.asc" -O2 -c
  "$CXX" scalar.o "${library[@]}" -o scalar_aarch64

  natively() { DIGEST_FILE=native.txt LD_PRELOAD=$native/libfoothill.so:$native/tests/ports/libdigest.so "$@"; }
  emulated() {
    DIGEST_FILE=aarch64.txt qemu-aarch64 -E "LD_PRELOAD=$folder/tests/ports/libdigest.so" "$@"
  }
  natively ./add_native
  rm output/output_z.bin
  emulated ./add_aarch64
  cmp output/output_z.bin output/golden.bin
  qemu-aarch64 ./scalar_aarch64
  for suite; do
    natively "$native/tests/$suite" --gtest_brief=1
    emulated "$folder/tests/$suite" --gtest_brief=1
  done
  diff native.txt aarch64.txt
  say "$(awk '{ calls += $3; names[$2] } END { for (name in names) ++count
    print calls " calls of " count " operations gave the same bits" }' aarch64.txt)"
  # These start the program anew, which takes an emulator that the kernel knows of.
  GTEST_FILTER='-*DeathTest.*' run_suites -E "^(${numeric// /|})\$"
}

check_gcc11() {
  run_main_job
  run_suites
}

check_clang() { check_gcc11; }

check_no-clang() {
  local lack="Clang's development files" bin=$folder/prefix/bin
  compile "$folder" prefix
  grep -q "$lack" "$folder/configure.log" || fail "CMake did not name what is missing"
  fails_with "$lack" run_main_job
  fails_with "$lack" "$bin/foothill" run tests/cli/scale.asc
  fails_with "built without" "$bin/foothill" doctor
  # CPU debug mode needs no rewriter.
  FOOTHILL_TEST_PREFIX=$folder/prefix bash scripts/venv.sh scripts/requirements-dev.txt \
    pytest tests/install/kernel_tests_test.py
}

run_build() {
  local build=$1 llvm flags suites suite targets=()
  IFS='|' read -r _ CXX llvm flags suites < <(grep "^$build " <<<"$builds" | sed 's/ *| */|/g')
  export CXX CC=${CXX/clang++/clang}
  CC=${CC/g++/gcc} CC=${CC/c++/cc}
  local folder=$PWD/build-$build
  local options=(-DFOOTHILL_BUILD_TESTS=ON "-DFOOTHILL_LLVM_ROOT=/usr/lib/llvm-$llvm")
  [[ $flags != -Og* ]] || flags+=' -DXXH_NO_INLINE_HINTS' # or xxHash does not compile
  [[ ! $flags ]] || options+=(-DCMAKE_BUILD_TYPE=None "-DCMAKE_CXX_FLAGS=$flags" "-DCMAKE_C_FLAGS=$flags")
  # GCC warns falsely about instrumented code.
  [[ $flags == *-fsanitize* ]] || options+=(-DFOOTHILL_WERROR=ON)
  if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  install_packages run build package test "$build"
  mkdir -p "$folder"
  if declare -F "prepare_$build" >/dev/null; then "prepare_$build"; fi

  quietly "$folder/configure.log" cmake -B "$folder" -G Ninja "${options[@]}"
  set -f
  for suite in $suites; do
    case $suite in
      '*') targets+=(all prefix) ;;
      *_scripts) targets+=(prefix) ;;
      *) targets+=("${suite}_test") ;;
    esac
  done
  set +f
  ((${#targets[@]} == 0)) || compile "$folder" "${targets[@]}"
  if declare -F "check_$build" >/dev/null; then "check_$build"; else run_suites; fi
}

mapfile -t known < <(grep -o '^[a-z][^ ]*' <<<"$builds")
(($#)) || set -- "${known[@]}"
for build; do
  [[ " ${known[*]} " == *" $build "* ]] || fail "unknown build '$build'; the valid ones are ${known[*]}"
done

failed=()
for build; do
  say "Build $build"
  # Not as a condition, where bash would ignore the failures inside.
  set +e
  (
    set -e
    run_build "$build"
  )
  status=$?
  set -e
  ((status == 0)) || failed+=("$build")
done
((${#failed[@]} == 0)) || fail "these builds failed: ${failed[*]}"
say "These builds passed: $*"
