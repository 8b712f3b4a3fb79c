#!/usr/bin/env bash
PATH=$(dirname "$0")/../common:$PATH source foothill_runner.sh || exit
check output_z.bin golden.bin --dtype float16
run_sample "$@"
