#!/usr/bin/env bash
# Builds the container image localhost/snakefold from this machine's libraries, so it needs no registry.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=deploy/dependencies.sh
source "$root/deploy/dependencies.sh"

install_missing buildah ca-certificates
"$root/deploy/web.sh"
cmake --build "$root/build" --parallel "$(nproc)" --target snakefold-admin >/dev/null
files=$root/build/image
rm -rf "$files"
umask 022
mkdir -p "$files"/{etc,state,usr/bin,usr/share}
install -s -t "$files/usr/bin" "$root"/build/bin/snakefold-{server,admin}
cp -rL "$root/build/share/snakefold" "$files/usr/share"
ldd "$files"/usr/bin/* | grep -oP '/\S+(?= \(0x)' | sort -u | xargs cp -L --parents -t "$files"
cp --parents /etc/ssl/certs/ca-certificates.crt "$files"
# libpq looks its user up.
echo 'snakefold:x:10001:10001::/state:/nonexistent' >"$files/etc/passwd"
# The one user in the image must be able to write here, and the files that it copies belong to root.
chmod 1777 "$files/state"
buildah bud --quiet --pull-never --isolation chroot --tag localhost/snakefold --file "$root/deploy/Containerfile" "$files"
