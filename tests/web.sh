#!/usr/bin/env bash
# Builds the browser's game, lints what is particular to it, and plays it in Chromium, Firefox and WebKit.
# Arguments go to pytest: `tests/web.sh -k Firefox`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/dependencies.sh
source deploy/dependencies.sh

install_missing chromium chromium-driver firefox-esr webkit2gtk-driver xvfb xdotool pulseaudio python3-selenium \
    python3-pytest-xdist python3-dissononce eslint clang-tidy-14 libcmocka-dev postgresql libegl1 "${GAME_PACKAGES[@]}"
need_from_conda geckodriver geckodriver
deploy/web.sh
export NODE_PATH=/usr/share/nodejs
cmake --build build/web-work/build --target replay_hashes >/dev/null
cmake --build build --parallel "$(nproc)" --target snakefold-admin snakefold-bot snakefold-map >/dev/null
tests/build.sh snakefold replay_hashes

/usr/bin/eslint --format unix client/browser
clang-tidy-14 -p build/web-work/build --quiet client/browser/*.c 2>&1 | sed '/warnings\? generated\.$/d'
# The tests often wait, so there are more at once than there are cores.
SNAKEFOLD_BIN=$PWD/build/bin /usr/bin/python3 -B -m pytest -p no:cacheprovider --quiet --tb=short \
    --numprocesses "$(($(nproc) + 1))" tests/browser "$@"
