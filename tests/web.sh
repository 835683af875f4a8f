#!/usr/bin/env bash
# Builds the browser's game, lints what is particular to it, and plays it in Chromium.
# Arguments go to unittest: `tests/web.sh -k phone`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/dependencies.sh
source deploy/dependencies.sh

install_missing chromium chromium-driver python3-selenium python3-dissononce eslint clang-tidy-14 libcmocka-dev \
    postgresql libegl1 "${GAME_PACKAGES[@]}"
deploy/web.sh
export NODE_PATH=/usr/share/nodejs
cmake --build build/web-work/build --target replay_hashes >/dev/null
cmake -S . -B build -DSNAKEFOLD_TESTS=ON >/dev/null
cmake --build build --parallel "$(nproc)" --target snakefold snakefold-admin snakefold-bot snakefold-map \
    replay_hashes >/dev/null

/usr/bin/eslint --format unix client/browser
clang-tidy-14 -p build/web-work/build --quiet --extra-arg=--target=wasm32-unknown-emscripten \
    --extra-arg=--sysroot="$(em-config CACHE)/sysroot" client/browser/*.c 2>&1 | sed '/warnings\? generated\.$/d'
SNAKEFOLD_BIN=$PWD/build/bin /usr/bin/python3 -B -m unittest discover -s tests/browser "$@"
