#!/usr/bin/env bash
PATH=$(dirname "$0")/../common:$PATH source foothill_runner.sh || exit
supports dav-3510
check output_y.bin golden.bin --dtype float32 --rtol 1e-5 --atol 1e-9
run_sample "$@"
