# shellcheck shell=bash
# The Debian packages that Snakefold needs, and a function that installs those that are missing.
# Sourced by deploy/run.sh and tests/run.sh.
# shellcheck disable=SC2034

SERVER_PACKAGES=(gcc libc6-dev cmake make pkg-config libenet-dev libjansson-dev libsodium-dev
    libsqlite3-dev libutf8proc-dev libinih-dev libmicrohttpd-dev libsystemd-dev)
GAME_PACKAGES=(libsdl2-dev libsdl2-image-dev libsdl2-ttf-dev libglew-dev libcglm-dev
    libfontconfig-dev libgl1-mesa-dri fonts-dejavu-core)

install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        if ! dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing was installed. The build needs: ${missing[*]}" >&2
        return
    fi
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    echo "Installing: ${missing[*]}" >&2
    "${as_root[@]}" apt-get -qq -o Acquire::Retries=3 update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 \
        install -y --no-install-recommends "${missing[@]}" >/dev/null
}
