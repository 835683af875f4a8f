#!/usr/bin/env bash
# Installs what is missing, builds, and plays against bots. Arguments go to the game.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
bin=$root/build/bin
# shellcheck source=deploy/dependencies.sh
source "$root/deploy/dependencies.sh"

has_display() {
    [[ -n ${DISPLAY:-} || -n ${WAYLAND_DISPLAY:-} ]]
}

play_bot_match() {
    local line
    state=$(mktemp -d)
    coproc SERVER {
        exec "$bin/snakefold-server" --bind 127.0.0.1 --port 0 --state-dir "$state" \
            --map shift --round-seconds 15 --log-format plain 2>&1
    }
    server=$!
    trap 'kill "$server" 2>/dev/null; wait "$server"; rm -rf "$state"' EXIT
    while read -r line <&"${SERVER[0]}" && [[ $line != "listening on "* ]]; do
        echo "$line" >&2
    done
    "$bin/snakefold-bot" --connect "${line#listening on }" --count 4 --rounds 1
}

install_missing "${SERVER_PACKAGES[@]}" "${GAME_PACKAGES[@]}"
echo "Building..." >&2
cmake -S "$root" -B "$root/build" >/dev/null
cmake --build "$root/build" --parallel "$(nproc)" >/dev/null

if has_display; then
    exec "$bin/snakefold" "$@"
fi
echo "There is no display, so bots will play a 15-second match instead." >&2
play_bot_match
