#!/usr/bin/env bash
# Installs what is missing, and builds the browser's game into build/web, and the server that serves it.
# build/snakefold-web.zip has the same page, for a static host. Given the address that it will have there, as in
# `deploy/web.sh https://example.org/snake/`, a link to it shows a picture when it is shared.
set -euo pipefail
address=${1:-}
if (($# > 1)) || ! [[ $address =~ ^(https?://[^[:space:]\"\;\?#]+)?$ ]]; then
    echo "Usage: deploy/web.sh [ADDRESS], where ADDRESS is that of the page's folder, such as https://example.org/snake/" >&2
    exit 2
fi
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$root/build/web-work
libraries=(libsdl2 libsodium jansson utf8proc sqlite3 qrencode zlib expat)
# shellcheck source=deploy/dependencies.sh
source "$root/deploy/dependencies.sh"

# The distribution's sources of the libraries, through package lists of this build's own.
fetch_sources() {
    local package lists=$work/apt
    local apt=(apt-get -qq -o Acquire::Retries=3 -o Dir::Etc::SourceList="$lists/sources.list"
        -o Dir::Etc::SourceParts="$lists/parts" -o Dir::State::Lists="$lists/lists" -o Dir::Cache="$lists" -o APT::Sandbox::User=root)
    mkdir -p "$lists/lists/partial" "$lists/parts"
    # Ubuntu keeps some of them in universe. The archive of security updates adds only patches, which are
    # not used here, and it does not always have the tarballs that it lists.
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        sed -nE '/-security /d; s/^(Debian|Ubuntu) (.* (main|universe))$/\2/p' | sort -u >"$lists/sources.list"
    if [[ ! -s $lists/sources.list ]]; then
        echo "The libraries' sources come from Debian's or Ubuntu's archive, and apt lists neither here." >&2
        exit 1
    fi
    "${apt[@]}" update
    for package in "${libraries[@]}"; do
        rm -rf "${work:?}/sources/$package"
        mkdir -p "$work/sources/$package"
        (
            cd "$work/sources/$package"
            "${apt[@]}" source --tar-only "$package" >/dev/null
            tar -xf "$package"_*.orig.tar.*[z2] --strip-components=1
        )
    done
    (cd "$work/sources/sqlite3" && ./configure --disable-tcl && make sqlite3.c) >/dev/null 2>&1
    echo "${libraries[*]}" >"$work/sources/complete"
}

install_missing "${SERVER_PACKAGES[@]}" emscripten gettext libcglm-dev tcl xz-utils bzip2
if ! grep -qsxF "${libraries[*]}" "$work/sources/complete"; then
    echo "Fetching the libraries' sources..." >&2
    apt_as_root update
    fetch_sources
fi

echo "Building..." >&2
# Emscripten's optimiser needs Debian's modules, whichever Node.js runs it.
export NODE_PATH=/usr/share/nodejs
emcmake cmake -S "$root/client/browser" -B "$work/build" -DSOURCES="$work/sources" -DOUTPUT="$root/build/web" \
    -DADDRESS="$address" >/dev/null 2>&1
cmake --build "$work/build" --parallel "$(nproc)" >/dev/null
# This also adds the page to what cpack makes.
cmake -S "$root" -B "$root/build" >/dev/null 2>&1
cmake --build "$root/build" --parallel "$(nproc)" --target snakefold-server >/dev/null
# The server looks for the page beside its maps.
ln -sfn ../../web "$root/build/share/snakefold/web"
echo "Built. Run build/bin/snakefold-server --web-port 8642, and open http://localhost:8642/#play" >&2
echo "To publish it with no server, upload build/snakefold-web.zip, or the files of build/web." >&2
