#!/usr/bin/env bash
# Builds the latest commit from a clone, as a user would, and plays a match as an ordinary user: once
# with that build, and once with its Debian packages, unpacked elsewhere after the clone is gone.
# It installs what the build needs, and none of Snakefold's own packages.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=deploy/dependencies.sh
source "$root/deploy/dependencies.sh"

fail() {
    echo "$*" >&2
    exit 1
}

# Runs in a shell of its own, from an empty home folder.
play_match() {
    local bin=$1 address=
    set -euo pipefail
    "$bin/snakefold-server" --bind 127.0.0.1 --port 0 --web-port 0 --round-seconds 5 2>server.log &
    server=$!
    trap 'kill "$server" 2>/dev/null || true' EXIT
    until [[ $address ]]; do
        kill -0 "$server" || fail "$(<server.log)"
        sleep 0.1
        address=$(sed -n 's/.*listening on //p' server.log)
    done
    [[ $(<server.log) != *"no index.html"* ]] || fail "The server does not find the page."
    "$bin/snakefold-bot" --connect "$address" --count 4 --rounds 2 --json &
    local bots=$! game=(xvfb-run --auto-servernum "$bin/snakefold" --size 480x270 --quality low --autopilot --json)
    "${game[@]}" --connect "$address" --seconds 15 --screenshot online.png
    wait "$bots"
    "$bin/snakefold-admin" leaderboard --json | grep '"rounds": \?[1-9]' || fail "The player has no result."
    "$bin/snakefold-admin" drain --wait
    wait "$server"
    "${game[@]}" --map klein --seconds 2 --screenshot local.png
    [[ -s online.png && -s local.png ]] || fail "The game drew nothing."
}

play_as_ordinary_user() {
    local home as_user=()
    home=$(mktemp -d "$work/home-XXXXXX")
    if ((EUID == 0)); then
        chown nobody "$home"
        as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
    fi
    timeout 300 "${as_user[@]}" env -i -C "$home" HOME="$home" PATH=/usr/bin:/bin \
        bash -c "$(declare -f fail play_match); play_match \"\$1\"" play_match "$1"
}

build_without_graphics() {
    local known=$work/pkgconfig
    mkdir "$known"
    find /usr/lib/*/pkgconfig /usr/share/pkgconfig -name '*.pc' -regextype egrep \
        ! -iregex '.*/(sdl2|e?gl|opengl|cglm|fontconfig|x)[^/]*' -exec ln -sf -t "$known" {} +
    PKG_CONFIG_LIBDIR=$known cmake -S "$clone" -B "$clone/build" >/dev/null
    cmake --build "$clone/build" --parallel "$(nproc)" >/dev/null
    [[ -x $clone/build/bin/snakefold-server && ! -e $clone/build/bin/snakefold ]] ||
        fail "Without graphics libraries, the build should make the server and not the game."
}

install_missing "${SERVER_PACKAGES[@]}" "${GAME_PACKAGES[@]}" git dpkg-dev file xvfb xauth
umask 022
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
clone=$work/clone
git clone --quiet "file://$root" "$clone"

echo "Building where there are no graphics libraries..."
build_without_graphics

echo "Building everything, and playing with it..."
cmake -S "$clone" -B "$clone/build" >/dev/null
cmake --build "$clone/build" --parallel "$(nproc)" >/dev/null
"$clone/deploy/web.sh"
play_as_ordinary_user "$clone/build/bin"

echo "Making the packages, and playing with them..."
cpack --config "$clone/build/CPackConfig.cmake" -B "$work/packages" >/dev/null
rm -rf "$clone"
server_package=$(echo "$work"/packages/snakefold-server_*.deb)
needs=$(dpkg-deb --field "$server_package" Depends)
echo "The server depends on: $needs"
[[ $needs == *libenet* ]] || fail "The server's package does not name its libraries."
! grep -Ei 'sdl|libe?gl|opengl|mesa|libx|font' <<<"$needs" || fail "The server's package needs graphics."
dpkg-deb --extract "$server_package" "$work/unpacked"
dpkg-deb --extract "$work"/packages/snakefold_*.deb "$work/unpacked"
dpkg-deb --extract "$work"/packages/snakefold-web_*.deb "$work/unpacked"
"$work/unpacked/usr/bin/snakefold-server" --config "$work/unpacked/etc/snakefold/snakefold.conf" --check-config
grep -q '^ExecStart="/usr/bin/snakefold-server" --config "/etc/snakefold/snakefold.conf"' \
    "$work/unpacked/usr/lib/systemd/system/snakefold-server.service" || fail "The unit has the wrong paths."
play_as_ordinary_user "$work/unpacked/usr/bin"
echo "The clone's build and the packages both play."
