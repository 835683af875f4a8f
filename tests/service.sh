#!/usr/bin/env bash
# Boots a new Debian with systemd under qemu, and takes the server's package through its life there:
# see service/guest.sh. It needs root, and about ten minutes. The guest has no network.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/dependencies.sh
source deploy/dependencies.sh
if ((EUID != 0)); then
    echo "Run this as root, which debootstrap needs." >&2
    exit 1
fi
install_missing "${SERVER_PACKAGES[@]}" git libinih-dev dpkg-dev file debootstrap qemu-system-x86 e2fsprogs
work=$PWD/build-service
mkdir -p "$work"

# make_package SOURCE NAME
make_package() {
    cmake -S "$1" -B "$work/$2-build" >/dev/null
    cmake --build "$work/$2-build" --parallel "$(nproc)" >/dev/null
    rm -rf "${work:?}/$2"
    cpack --config "$work/$2-build/CPackConfig.cmake" -B "$work/$2" >/dev/null
}

# The same release of Debian as here, from the same source, with what both packages depend on.
make_system() {
    local mirror suite libraries
    # shellcheck disable=SC2016
    read -r mirror suite < <(apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Origin: Debian' 'Label: Debian')
    libraries=$(for package in "$work"/{current,released}/snakefold-server_*.deb; do
        dpkg-deb --field "$package" Depends
    done | sed 's/ ([^)]*)//g; s/ //g' | paste -sd,)
    rm -rf "$work/system.new"
    debootstrap --variant=minbase --include="systemd-sysv,udev,dbus,linux-image-cloud-amd64,$libraries" \
        "$suite" "$work/system.new" "$mirror" >"$work/debootstrap.log"
    mv "$work/system.new" "$work/system"
}

release=$(basename "$(find tests/released -mindepth 1 -maxdepth 1 | head -1)")
if [[ ! -d $work/released-source ]]; then
    mkdir "$work/released-source"
    git archive "$release" | tar -x -C "$work/released-source"
fi
make_package . current
make_package "$work/released-source" released
[[ -d $work/system ]] || make_system

cp "$work"/current/snakefold-server_*.deb "$work/system/root/current.deb"
cp "$work"/released/snakefold-server_*.deb "$work/system/root/released.deb"
cp tests/service/guest.sh "$work/system/root/"
rm -f "$work/disk"
mkfs.ext4 -q -d "$work/system" "$work/disk" 2G >/dev/null
timeout 1500 qemu-system-x86_64 -accel tcg -smp 2 -m 1024 -nographic -no-reboot -nic none \
    -kernel "$work/system/vmlinuz" -initrd "$work/system/initrd.img" -drive "file=$work/disk,format=raw,if=virtio" \
    -append 'root=/dev/vda rw console=ttyS0 quiet panic=-1 systemd.run=/root/guest.sh systemd.run_success_action=poweroff systemd.run_failure_action=poweroff' \
    </dev/null | tee "$work/console.log" | grep -a --line-buffered -o 'guest: .*'
grep -aq 'guest: all passed' "$work/console.log"
