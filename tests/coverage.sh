#!/usr/bin/env bash
# Measures which lines and branches the tests run. Run tests/run.sh first, which installs the
# programs that the tests use. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/dependencies.sh
source deploy/dependencies.sh

install_missing "${SERVER_PACKAGES[@]}" "${GAME_PACKAGES[@]}" libcmocka-dev gcovr
build="build-coverage"
mkdir -p $build
gcc -c tests/coverage/save_and_die.c -o $build/save_and_die.o
cmake -S . -B $build -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Debug -DSNAKEFOLD_TESTS=ON \
    -DCMAKE_C_FLAGS_DEBUG="-Og --coverage -fprofile-update=atomic" -DSNAKEFOLD_MONKEY_OUTPUT="$PWD/$build" \
    -DCMAKE_EXE_LINKER_FLAGS_DEBUG="$PWD/$build/save_and_die.o" >/dev/null
cmake --build $build --parallel "$(nproc)" >/dev/null
find $build -name '*.gcda' -delete

status=0
SNAKEFOLD_COVERAGE=1 ctest --test-dir $build --parallel "$(nproc)" --output-on-failure "$@" || status=1
gcovr --filter '(client|common|maps|server)/' --object-directory $build --json $build/coverage.json \
    $build/{client,common,maps,server}
python3 -B tests/coverage/report.py <$build/coverage.json
exit $status
