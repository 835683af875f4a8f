#!/usr/bin/env bash
# Starts PostgreSQL and three servers under Nomad on this machine, to try. Ctrl+C stops them and deletes everything.
# Arguments go to `nomad job run`, as in: -var count=5
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=deploy/dependencies.sh
source "$root/deploy/dependencies.sh"

install_missing "${SERVER_PACKAGES[@]}" postgresql
need_from_conda nomad nomad
cmake -S "$root" -B "$root/build" >/dev/null 2>&1
cmake --build "$root/build" --parallel "$(nproc)" --target server-component >/dev/null
postgres=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)

work=$(mktemp -d)
cd "$work"
# PostgreSQL refuses root, and Nomad as root would change the machine's control groups.
as_user=()
if ((EUID == 0)); then
    as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
fi
export NOMAD_ADDR=http://127.0.0.1:4646 CHECKPOINT_DISABLE=1
agent=

stop() {
    if [[ $agent ]]; then
        nomad job stop -detach snakefold >/dev/null 2>&1 || true
        # The second signal makes a server stop without waiting for its rounds.
        nomad alloc status -t '{{range .}}{{println .ID}}{{end}}' | xargs -rn 1 nomad alloc signal -s SIGINT >/dev/null 2>&1 || true
        kill "$agent" || true
        wait "$agent" || true
    fi
    "${as_user[@]}" "$postgres/pg_ctl" -D data -m immediate stop >/dev/null 2>&1 || true
    rm -rf "$work"
}
trap stop EXIT

for component in server web; do
    cmake --install "$root/build" --prefix release --component $component >/dev/null
done
cp "$(command -v nomad)" "$root/deploy/nomad-local.hcl" .
if ((EUID == 0)); then
    chown -R nobody "$work"
fi
if nomad agent-info >/dev/null 2>&1; then
    echo "A Nomad agent is running here already. Give it deploy/snakefold.nomad.hcl instead." >&2
    exit 1
fi

"${as_user[@]}" "$postgres/initdb" -D data -U snakefold -A trust -E UTF8 --no-locale >/dev/null
"${as_user[@]}" "$postgres/pg_ctl" -D data -l postgres.log -o "-h '' -k $work" start >/dev/null
"${as_user[@]}" ./nomad agent -dev -config nomad-local.hcl -data-dir "$work/n" >nomad.log 2>&1 &
agent=$!
until [[ $(nomad node status 2>/dev/null) == *ready* ]]; do
    kill -0 "$agent" || { cat nomad.log && exit 1; }
    sleep 0.2
done
printf 'snakefold-secret-key 1\n%s\n' "$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')" >server.key
nomad var put nomad/jobs/snakefold "database=postgresql://snakefold@/postgres?host=$work" key=@server.key >/dev/null
nomad job run -var driver=raw_exec -var "prefix=$work/release" "$@" "$root/deploy/snakefold.nomad.hcl" >job.log

states=("$work"/n/alloc/*/server/local)
{
    nomad service info -t '{{range .}}{{printf "Play: snakefold --connect %s:%d, or http://%s:%d/\n" .Address .Port .Address .Port}}{{end}}' snakefold
    echo "Ask: build/bin/snakefold-admin --state-dir ${states[0]} servers"
    echo "Nomad is at $NOMAD_ADDR, and everything is in $work"
} >&2
wait "$agent"
