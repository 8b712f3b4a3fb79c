#!/usr/bin/env bash
PATH=$(dirname "$0")/../common:$PATH source foothill_runner.sh || exit
supports dav-2201 dav-2002
check output_y.bin golden.bin --dtype float16
run_sample "$@"
