#!/usr/bin/env bash
# Installs what is missing, builds with strict warnings and sanitizers, runs the tests, and lints.
# Arguments go to ctest, and skip the linters: `tests/run.sh -R spawn`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/dependencies.sh
source deploy/dependencies.sh

install_missing "${SERVER_PACKAGES[@]}" "${GAME_PACKAGES[@]}" libcmocka-dev python3 xvfb xdotool x11-xkb-utils \
    python3-dissononce iproute2 libegl1 clang-14 libclang-rt-14-dev clang-format-14 clang-tidy-14 shellcheck \
    flake8 nftables openssl postgresql systemd desktop-file-utils groff-base glslang-tools

build="build-tests"
# Only these programs are taken from their packages, since installing those would start servers.
mkdir -p $build/tools
PATH=$PWD/$build/tools/usr/bin:$PWD/$build/tools/usr/sbin:$PATH:/usr/sbin
command -v promtool >/dev/null || (cd $build/tools && unpack_package prometheus ./usr/bin/promtool)
command -v miniupnpd >/dev/null || (cd $build/tools && unpack_package miniupnpd-nftables ./usr/sbin/miniupnpd)
command -v nginx >/dev/null || (cd $build/tools && unpack_package nginx ./usr/sbin/nginx)
tests/build.sh all

# Many tests wait on a game's clock, so there are more at once than there are cores.
run_tests() {
    ctest --test-dir $build --parallel "$(($(nproc) + 2))" --output-on-failure --no-tests=error "$@"
}

if (($# > 0)); then
    run_tests "$@"
    exit
fi

# The linters take the time that the tests leave.
nice -n 19 tests/lint.sh >$build/checks.log 2>&1 &
checks=$!
status=0
run_tests --label-exclude slow || status=1
echo "Waiting for the linters..."
wait $checks || status=1
cat $build/checks.log
if ((status == 0)); then
    echo "All tests and linters passed."
fi
exit $status
