#!/usr/bin/env bash
# Builds a release from git, and has its programs write tests/released/COMMIT.
# Usage: tests/pin_release.sh COMMIT. If SNAKEFOLD_BIN is set, it names that commit's built programs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

commit=$(git rev-parse --short=7 "${1:?Usage: tests/pin_release.sh COMMIT}")
out=$PWD/tests/released/$commit
if [[ -e $out ]]; then
    echo "$commit is already pinned, in $out" >&2
    exit 1
fi
source=$PWD/build-released/$commit
rm -rf "$source/pinned"
mkdir -p "$source"
git archive "$commit" | tar -x -C "$source"
if [[ -z ${SNAKEFOLD_BIN:-} ]]; then
    cmake -S "$source" -B "$source/build" >/dev/null
    cmake --build "$source/build" --parallel "$(nproc)" >/dev/null
    export SNAKEFOLD_BIN=$source/build/bin
fi

# The questions are today's. They run among the release's own test helpers, which speak its protocol.
cp tests/integration/{pin_release,released}.py "$source/tests/integration"
PINNED=$source/pinned /usr/bin/python3 -B "$source/tests/integration/pin_release.py"
mv "$source/pinned" "$out"
