#!/bin/sh
# The `run` of `make gpu-kit`: each pixel test in this folder, then the benchmark, which takes the arguments.
cd "$(dirname "$0")" || exit
status=0
for program in ./*; do
    case $program in
    ./run | ./gl-bench | ./lib*) ;;
    *) LD_LIBRARY_PATH=.${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$program" || status=1 ;;
    esac
done
./gl-bench "$@" && exit $status
