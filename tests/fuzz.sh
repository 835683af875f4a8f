#!/usr/bin/env bash
# Builds the libFuzzer targets and runs each, after tests/run.sh has installed clang.
#   tests/fuzz.sh            a short run from a fixed seed
#   tests/fuzz.sh SECONDS    that long for each, keeping what they learn in build-fuzz/corpus
# An input that fails is saved in build-fuzz/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cmake -S . -B build-fuzz -DCMAKE_C_COMPILER=clang-14 -DSNAKEFOLD_SANITIZE=ON -DSNAKEFOLD_FUZZ=ON \
    -DSNAKEFOLD_STRICT=ON >/dev/null
targets=$(basename -s .c tests/fuzz/fuzz_*.c)
# shellcheck disable=SC2086 # one word for each target
cmake --build build-fuzz --parallel "$(nproc)" --target make_seeds $targets >/dev/null
cd build-fuzz

corpus=corpus
limits="-max_total_time=${1:-}"
if (($# == 0)); then
    corpus=seeds
    limits="-seed=1 -runs=5000"
    rm -rf seeds
fi
bin/make_seeds $corpus

fuzz() {
    # These make a new database or new files for each input, which is slow.
    case $1 in
    fuzz_server | fuzz_files) limits=${limits/runs=5000/runs=600} ;;
    fuzz_requests) limits=${limits/runs=5000/runs=150} ;;
    esac
    # shellcheck disable=SC2086 # one word for each limit
    if ! "bin/$1" $limits -max_len=8192 -close_fd_mask=3 -timeout=60 "$corpus/$1" 2>"$1.log"; then
        tail -n 50 "$1.log"
        return 1
    fi
    echo "$1: $(tail -n 1 "$1.log")"
}
export -f fuzz
export corpus limits
# shellcheck disable=SC2016 # the inner shell expands it
xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$0"' <<<"$targets"
