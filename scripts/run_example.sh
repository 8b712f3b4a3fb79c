#!/usr/bin/env bash
# What `build.sh --run_example` does once the toolchain is built.
set -euo pipefail
source "$(dirname "$0")/common.sh"

(($# >= 3)) || fail "usage: bash build.sh --run_example OPERATOR eager [cust]"
prefix=$1 operator=$2 mode=$3
shift 3
folder=$foothill_root/operators/builtin/$operator
[[ -d $folder/examples ]] || fail "operators/builtin has no operator '$operator'"
[[ $mode == eager ]] || fail "the mode must be 'eager', not '$mode': Foothill runs no graph"

custom='' vendor=custom
for argument; do
  case $argument in
    cust) custom=yes ;;
    --vendor_name=*) vendor=${argument#*=} ;;
    --soc=*) export FOOTHILL_SOC=${argument#*=} ;;
    *) fail "unknown argument '$argument'; see bash build.sh --help" ;;
  esac
done

# To the vendor's build.sh, this is the family and not the 910B chip of the first generation.
[[ ${FOOTHILL_SOC:-} != ascend910b ]] || FOOTHILL_SOC=Ascend910B1

out=$(dirname "$prefix")/operator_examples/$operator
if [[ $custom ]]; then
  "$prefix/bin/foothill" op run "$folder" --vendor "${vendor}_math" --out "$out"
else
  mkdir -p "$out"
  for example in "$folder"/examples/*.cpp; do
    program=$out/$(basename "$example" .cpp)
    "$prefix/bin/bisheng" "$example" -lopapi -o "$program"
    "$program"
  done
fi
say "run test_aclnn_$operator, execute samples success"
