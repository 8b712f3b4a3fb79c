#!/usr/bin/env bash
# Builds, runs and verifies a sample: AddKernelInvocationNeo, unless -s names another.
exec bash "$(dirname "$(readlink -f "$0")")/samples/AddKernelInvocationNeo/run.sh" "$@"
