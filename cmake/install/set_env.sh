# shellcheck shell=bash
# Source this file, in bash or zsh, to use this Foothill install in place of the CANN toolkit.

# Puts a folder first in a search path, and drops its other occurrences.
_foothill_prepend() {
  local rest
  eval "rest=\":\${$1:-}:\""
  while [[ $rest == *":$2:"* ]]; do rest=${rest/":$2:"/:}; done
  rest=${rest#:}
  rest=${rest%:}
  export "$1=$2${rest:+:$rest}"
}

ASCEND_HOME_PATH=$(dirname "$(readlink -f "${BASH_SOURCE[0]:-$0}")")
export ASCEND_HOME_PATH
export ASCEND_HOME_DIR=$ASCEND_HOME_PATH
export ASCEND_TOOLKIT_HOME=$ASCEND_HOME_PATH
export ASCEND_AICPU_PATH=$ASCEND_HOME_PATH
export ASCEND_OPP_PATH=$ASCEND_HOME_PATH/opp
export TOOLCHAIN_HOME=$ASCEND_HOME_PATH/toolkit

# A wheel brings Python, CMake and Ninja in its environment, but no make.
if [[ -d $ASCEND_HOME_PATH/python/programs ]]; then
  _foothill_prepend PATH "$(readlink -f "$ASCEND_HOME_PATH/python/programs")"
  [[ -x $(command -v make) ]] || export CMAKE_GENERATOR="${CMAKE_GENERATOR:-Ninja}"
fi
_foothill_prepend PATH "$ASCEND_HOME_PATH/bin"
_foothill_prepend LD_LIBRARY_PATH "$ASCEND_HOME_PATH/lib64"
_foothill_prepend CMAKE_PREFIX_PATH "$ASCEND_HOME_PATH/lib64/cmake"
unset -f _foothill_prepend
