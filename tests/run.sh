#!/usr/bin/env bash
# Installs what is missing, builds with strict warnings and sanitizers, runs every test, and lints.
# Arguments go to ctest, and skip the fuzzers and linters: `tests/run.sh -R spawn`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/dependencies.sh
source deploy/dependencies.sh

install_missing "${SERVER_PACKAGES[@]}" "${GAME_PACKAGES[@]}" libcmocka-dev python3 xvfb xdotool \
    python3-dissononce iproute2 libegl1 clang-14 libclang-rt-14-dev clang-format-14 clang-tidy-14 shellcheck \
    systemd desktop-file-utils groff-base

build="build-tests"
# Only promtool is taken from its package, since installing that would start a Prometheus server.
if ! command -v promtool >/dev/null && [[ ! -x $build/tools/usr/bin/promtool ]]; then
    mkdir -p $build/tools
    (cd $build/tools && unpack_package prometheus ./usr/bin/promtool)
fi
PATH=$PWD/$build/tools/usr/bin:$PATH
cmake -S . -B $build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 -DSNAKEFOLD_TESTS=ON \
    -DSNAKEFOLD_STRICT=ON -DSNAKEFOLD_SANITIZE=ON >/dev/null
cmake --build $build --parallel "$(nproc)" >/dev/null
ctest --test-dir $build --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
if (($# > 0)); then
    exit
fi

tests/fuzz.sh

sources() {
    find client common maps server tests -name "$1" -print0
}

tidy() {
    xargs -0 -n 4 -P "$(nproc)" clang-tidy-14 -p "$1" --quiet 2>&1 | sed '/warnings\? generated\.$/d'
}

echo "Linting..."
shellcheck .ci/run deploy/*.sh deploy/debian/p* tests/*.sh tests/bench/*.sh docs/images/*.sh
sources '*.[ch]' | xargs -0 clang-format-14 --dry-run --Werror
sources '*.c' | grep -zv ^tests/fuzz/ | tidy $build
sources '*.c' | grep -z ^tests/fuzz/ | tidy build-fuzz
echo "All tests and linters passed."
