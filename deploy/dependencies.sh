# shellcheck shell=bash
# The Debian packages that Snakefold needs, and functions that fetch those that are missing.
# Sourced by deploy/run.sh and tests/run.sh.
# shellcheck disable=SC2034

SERVER_PACKAGES=(gcc libc6-dev cmake make pkg-config libenet-dev libjansson-dev libsodium-dev
    libsqlite3-dev libutf8proc-dev libmicrohttpd-dev libsystemd-dev libexpat1-dev libwslay-dev libgnutls28-dev
    libpq-dev libcurl4-gnutls-dev zlib1g-dev)
GAME_PACKAGES=(libsdl2-dev libsdl2-image-dev libpango1.0-dev libglew-dev libcglm-dev
    libminiupnpc-dev libqrencode-dev libgl1-mesa-dri fonts-dejavu-core fonts-droid-fallback gettext)

apt_as_root() {
    local as_root=()
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 "$@"
}

# unpack_package PACKAGE FILE takes one file out of a package, into the working directory.
unpack_package() {
    if ! apt-get -qq download "$1" 2>/dev/null; then
        apt_as_root update >&2
        apt-get -qq -o Acquire::Retries=3 download "$1"
    fi
    dpkg-deb --fsys-tarfile "$1"_*.deb | tar -x "$2"
    rm "$1"_*.deb
}

is_installed() {
    local choices=("$1")
    # These conflict with each other, and any of them will do.
    if [[ $1 == libcurl4-gnutls-dev ]]; then
        choices+=(libcurl4-openssl-dev libcurl4-nss-dev)
    fi
    [[ $'\n'$(dpkg-query -W -f='${db:Status-Status}\n' "${choices[@]}" 2>/dev/null) == *$'\n'installed* ]]
}

# If a package could be installed only by removing another, this stops and removes nothing.
install_missing() {
    local package missing=()
    for package in "$@"; do
        if ! is_installed "$package"; then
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
    echo "Installing: ${missing[*]}" >&2
    apt_as_root update >&2
    apt_as_root install -y --no-remove --no-install-recommends "${missing[@]}" >/dev/null
}

# fetch_from_conda PACKAGE... installs what Debian lacks into a folder under build/, and prints its path.
fetch_from_conda() {
    local prefix
    prefix=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/build/conda/$1
    if [[ ! -d $prefix/bin ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "$1 is needed. Install micromamba, which can fetch it from conda-forge." >&2
            return 1
        fi
        echo "Fetching $* from conda-forge..." >&2
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" >&2 || return
    fi
    echo "$prefix"
}

# need_from_conda PROGRAM PACKAGE puts a program on the PATH, unless it is there.
need_from_conda() {
    command -v "$1" >/dev/null || PATH=$PATH:$(fetch_from_conda "$2")/bin
}
