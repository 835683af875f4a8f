#!/usr/bin/env bash
# Tests several servers on PostgreSQL: by themselves, under Nomad, as an image, and as Kubernetes manifests.
# It needs root, or sudo, for a network and mounts of its own. Arguments go to unittest: `tests/fleet.sh -k Nomad`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=deploy/dependencies.sh
source deploy/dependencies.sh

install_missing "${SERVER_PACKAGES[@]}" postgresql python3-dissononce iproute2 openssl podman buildah crun ca-certificates
need_from_conda nomad nomad
need_from_conda kube-apiserver kubernetes-server
need_from_conda kubectl kubernetes-client
need_from_conda etcd etcd
deploy/web.sh
cmake --build build --parallel "$(nproc)" --target server-component >/dev/null

as_root=()
if ((EUID != 0)); then
    as_root=(sudo)
fi
# shellcheck disable=SC2016 # the inner shell expands it
"${as_root[@]}" env PATH="$PATH:/usr/sbin" SNAKEFOLD_BIN="$PWD/build/bin" unshare --net --mount bash -ec \
    'ip link set lo up; exec /usr/bin/python3 -B -m unittest discover -s tests/fleet "$@"' - "$@"
