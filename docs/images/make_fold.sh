#!/usr/bin/env bash
# Makes fold.webp: records bots at territory until the world folds, and films that part of the replay.
# Usage: make_fold.sh [OUTPUT]. Needs a build in build/, and Debian's xvfb, xdotool and webp.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
output=${1:-$root/docs/images/fold.webp}
bin=$root/build/bin
for program in "$bin/snakefold" Xvfb xdotool img2webp; do
    command -v "$program" >/dev/null || { echo "$program is missing" >&2 && exit 1; }
done

home=$(mktemp -d)
trap 'jobs -pr | xargs -r kill; wait; rm -r "$home"' EXIT
timeout 900 Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 800x450x24 3>"$home/display" &

# Waits for a line in a file, for as long as the latest job is running.
await() {
    until grep -qs "$1" "$2"; do
        kill -0 $! 2>/dev/null || return 1
        sleep 0.05
    done
}
await . "$home/display"
DISPLAY=":$(<"$home/display")"
export DISPLAY
game=(timeout 300 env -i HOME="$home" DISPLAY="$DISPLAY" SDL_AUDIODRIVER=dummy "$bin/snakefold")

# The bots choose when to fold. The film needs 3 seconds before that, and has 4 after.
from=-1
for _ in {1..8}; do
    rm -f "$home/fold.replay" "$home/log"
    "${game[@]}" --mode territory --map meadow --bots 8 --autopilot --name Ada --size 160x90 --seconds 90 \
        --record "$home/fold.replay" --verbose 2>>"$home/log" &
    # By then there is land to show.
    sleep 20
    : >"$home/log"
    if await '^fold: \(torus\|sphere\)' "$home/log"; then
        sleep 4
        kill $! 2>/dev/null || true
        wait $!
        [[ $("$bin/snakefold-map" verify "$home/fold.replay" --json) =~ \"frames\":\ ([0-9]+) ]]
        from=$(((BASH_REMATCH[1] + 8) / 16 - 7))
    fi
    ((from < 0)) || break
done
((from >= 0)) || { echo "The bots did not fold the map at a good time." >&2 && exit 1; }

mkdir -p "$home/.config/snakefold"
printf '[picture]\nsteady-camera = yes\n' >"$home/.config/snakefold/settings.ini"
"${game[@]}" --replay "$home/fold.replay" --from "$from" --seconds 7 --film "$home/film" \
    --size 800x450 --quality high 2>"$home/film.log" &
await 'playing a replay' "$home/film.log"
xdotool keydown m
wait $!

# In the first second the camera is still pulling back to the whole surface.
pictures=("$home"/film/*.png)
# Every picture is a key frame, or the sky breaks into blocks as its colour changes.
img2webp -loop 0 -kmax 1 -lossy -q 45 -m 6 -d 40 "${pictures[@]:25}" -o "$output"
