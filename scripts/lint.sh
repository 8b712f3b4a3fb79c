#!/usr/bin/env bash
# usage: bash scripts/lint.sh [format] [shell] [python] [families] [tidy]
# Runs those linters, or all. `tidy` needs the build folder of scripts/test.sh. With
# TIDY_SINCE=REVISION, it checks only the sources and headers that have changed since.
set -euo pipefail
source "$(dirname "$0")/common.sh"
cd "$foothill_root"

# Lists the repository's files that match the patterns, without symbolic links.
files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    if [[ -f $file && ! -L $file ]]; then echo "$file"; fi
  done
}

python_tool() { bash scripts/venv.sh scripts/requirements-dev.txt "$@"; }

lint_format() { files '*.c' '*.cpp' '*.h' '*.hpp' | xargs -d '\n' clang-format-19 --dry-run --Werror; }

lint_shell() {
  # shellcheck disable=SC2016 # The quoted text is for awk.
  files | xargs -d '\n' awk 'FILENAME ~ /\.sh$/ || /^#!.*bash/ { print FILENAME } { nextfile }' |
    xargs -d '\n' shellcheck
}

lint_python() {
  python_tool ruff check --quiet && python_tool ruff format --check --quiet &&
    files '*.py' ':!tests' | xargs -d '\n' bash scripts/venv.sh scripts/requirements-dev.txt mypy
}

# Kernels, such as those of the samples and the built-in operators, test the chip's macros as users do.
lint_families() {
  files '*.cpp' '*.h' '*.py' ':!catalog' ':!tests' ':!samples' ':!cli/template' ':!*/op_kernel/*' |
    xargs -d '\n' bash scripts/lint_families.sh
}

lint_tidy() { python3 -B scripts/tidy.py build ${TIDY_SINCE:+--since "$TIDY_SINCE"}; }

(($#)) || set -- format shell python families tidy
install_packages lint
failed=()
for linter; do
  declare -F "lint_$linter" >/dev/null ||
    fail "unknown linter '$linter'; the valid ones are format shell python families tidy"
  say "Linting: $linter"
  "lint_$linter" || failed+=("$linter")
done
((${#failed[@]} == 0)) || fail "these linters failed: ${failed[*]}"
