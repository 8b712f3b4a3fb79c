#!/usr/bin/env bash
PATH=$(dirname "$0")/../common:$PATH source foothill_runner.sh || exit
supports dav-3510
check output_y.bin golden.bin --dtype int32
run_sample "$@"
