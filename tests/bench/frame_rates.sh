#!/usr/bin/env bash
# Frames a second in each view, in a match of 8 snakes at 1280x720 on Mesa's software renderer.
# Usage: [SNAKES=N] frame_rates.sh [SECONDS]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
home=$(mktemp -d)
Xvfb -displayfd 3 -nolisten tcp -screen 0 1280x720x24 3>"$home/display" &
trap 'kill $!; rm -r "$home"' EXIT
until [[ -s $home/display ]]; do sleep 0.1; done

while read -r quality map view lens; do
    report=$(env -i HOME="$home" DISPLAY=":$(<"$home/display")" LIBGL_ALWAYS_SOFTWARE=1 \
        build/bin/snakefold --size 1280x720 --bots "${SNAKES:-8}" --autopilot --uncapped --json --seconds "${1:-10}" \
        --quality "$quality" --map "$map" --view "$view" --lens "$lens")
    [[ $report =~ \"fps\":\ ([0-9]+) ]]
    echo "$quality $map $view $lens: ${BASH_REMATCH[1]}"
done <<'CASES'
low plane surface flat
low sphere surface flat
low torus surface flat
low klein surface flat
low projective surface flat
medium torus surface flat
medium projective surface flat
low klein unfolded flat
low klein unfolded hyperbolic
low klein unfolded elliptic
low klein first-person flat
low klein first-person elliptic
low klein retro flat
low palace unfolded flat
low palace first-person flat
low hyperbolic unfolded flat
low cube unfolded flat
low cavern unfolded flat
low cavern first-person flat
CASES
