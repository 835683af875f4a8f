#!/usr/bin/env bash
# Tests the learning library from Python. Gymnasium, which Debian lacks, comes from conda-forge.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/dependencies.sh
source deploy/dependencies.sh

install_missing "${SERVER_PACKAGES[@]}" "${GAME_PACKAGES[@]}"
python=$(fetch_from_conda gymnasium mypy)/bin/python
cmake -S . -B build >/dev/null
cmake --build build --parallel "$(nproc)" --target snakefold_learning snakefold-bot >/dev/null
"$python" -m mypy --strict --cache-dir build/mypy client/learning client/browser/assemble_page.py docs/starter_bot.py
PYTHONPATH=learning OMP_NUM_THREADS=1 "$python" -B -m unittest discover -s tests/learning "$@"
