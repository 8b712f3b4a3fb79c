#!/usr/bin/env bash
PATH=$(dirname "$0")/../common:$PATH source foothill_runner.sh || exit
# One line per result. Without --rtol or --atol, the two files must be equal bit for bit.
check output_z.bin golden.bin --dtype float16
# To limit the chips, name them or their architectures (see `foothill socs`): supports dav-2201
run_sample "$@"
