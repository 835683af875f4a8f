#!/usr/bin/env bash
# Builds each release in tests/released from git, and plays it against the programs that
# tests/run.sh has built, both ways.
#   tests/compatibility.sh --pin COMMIT    has that commit's programs write tests/released/COMMIT
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/dependencies.sh
source deploy/dependencies.sh
# The first release needs these too.
install_missing git libinih-dev libsdl2-ttf-dev libfontconfig-dev
export PYTHONPATH=tests/integration

build_release() {
    local source=build-released/$1
    if [[ ! -d $source ]]; then
        mkdir -p "$source"
        git archive "$1" | tar -x -C "$source"
    fi
    cmake -S "$source" -B "$source/build" >/dev/null
    cmake --build "$source/build" --parallel "$(nproc)" >/dev/null
    released_bin=$PWD/$source/build/bin
}

if [[ ${1:-} == --pin ]]; then
    build_release "$2"
    RELEASE=$2 SNAKEFOLD_BIN=$released_bin /usr/bin/python3 -B tests/compatibility/pin_release.py
    exit
fi
for folder in tests/released/*/; do
    build_release "$(basename "$folder")"
    RELEASED_BIN=$released_bin SNAKEFOLD_BIN=${SNAKEFOLD_BIN:-$PWD/build-tests/bin} \
        /usr/bin/python3 -B tests/compatibility/play_both_ways.py
done
