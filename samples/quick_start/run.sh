#!/usr/bin/env bash
# Takes the usual options, or the arguments of the older projects:
#   bash run.sh add_custom ascend910|ascend310p AiCore|VectorCore cpu|npu
PATH=$(dirname "$0")/../common:$PATH source foothill_runner.sh || exit
check output_z.bin golden.bin --dtype float16

if [[ ${1:--} != -* ]]; then
  [[ $1 == add_custom ]] || fail "unknown kernel '$1'; the valid one is add_custom"
  (($# >= 2)) || fail "name a chip after the kernel: ascend910 or ascend310p"
  core_type=${3:-AiCore}
  case $core_type in
    AiCore) supports dav-1001 dav-2002 dav-3002 ;;
    VectorCore) supports dav-2002 dav-3002 dav-2201 ;;
    *) fail "unknown core type '$core_type'; the valid ones are AiCore VectorCore" ;;
  esac
  define "CORE_TYPE=$core_type"
  set -- -v "$2" -r "${4:-cpu}" "${@:5}"
fi
run_sample "$@"
