#!/usr/bin/env bash
# Builds these targets into build-tests, with strict warnings and sanitizers. Its callers install what it needs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cmake -S . -B build-tests -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG="-O1 -g1" -DSNAKEFOLD_TESTS=ON \
    -DSNAKEFOLD_STRICT=ON -DSNAKEFOLD_SANITIZE=ON >/dev/null
cmake --build build-tests --parallel "$(nproc)" --target "$@" >/dev/null
