#!/usr/bin/env bash
# Runs the tests of everything that has threads under ThreadSanitizer. Run tests/run.sh first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build="build-threads"
cmake -S . -B $build -DCMAKE_C_COMPILER=clang-14 -DCMAKE_BUILD_TYPE=Debug -DSNAKEFOLD_TESTS=ON \
    -DCMAKE_C_FLAGS_DEBUG="-O1 -g1 -fsanitize=thread" >/dev/null
cmake --build $build --parallel "$(nproc)" --target snakefold-server snakefold-admin snakefold-bot \
    snakefold-map test_connection test_progress test_storage test_store >/dev/null
# The sanitizer cannot lay out its memory where a kernel randomises addresses widely.
TSAN_OPTIONS=halt_on_error=1 setarch --addr-no-randomize ctest --test-dir $build --parallel "$(nproc)" \
    --output-on-failure --no-tests=error -R '^test_(admin|connection|progress|storage|store)$'
