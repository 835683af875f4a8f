#!/usr/bin/env bash
# What an operator would do with the package. tests/service.sh runs it as root in a virtual machine.
set -Eeuo pipefail
exec > >(sed -u 's/^/guest: /' >/dev/console) 2>&1
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"; journalctl -u snakefold-server -n 30 --no-pager; sleep 2' ERR
export HOME=/root
unit=snakefold-server.service
config=/etc/snakefold/snakefold.conf

property_is() {
    [[ $(systemctl show --value -p "$1" $unit) == "$2" ]]
}

wait_until() {
    for _ in {1..120}; do
        "$@" && return
        sleep 1
    done
    false
}

status_field() {
    snakefold-admin status --json | sed -E "s/.*\"$1\": ?\"?([^\",]*).*/\1/"
}

# Bots that join a server with no bots of its own, and see a round out.
play() {
    snakefold-bot --connect 127.0.1.1 --count 3 --rounds 1 --json | grep '"dropped": \?0'
}

write_config() {
    printf '[server]\nname = %s\n[arena]\nround-seconds = 10\n' "$1" >$config
}

echo "installing starts nothing"
dpkg -i /root/current.deb
property_is ActiveState inactive

echo "it starts, and bots play"
write_config First
systemctl enable --now $unit
[[ $(status_field name) == First ]]
play
snakefold-admin backup /root/backup.db

echo "a reload takes new settings, and refuses bad ones"
process=$(systemctl show --value -p MainPID $unit)
write_config Second
systemctl reload $unit
[[ $(status_field name) == Second ]]
echo "colour = blue" >>$config
if systemctl reload $unit; then false; fi
property_is MainPID "$process"

echo "a bad config stops it, once, with the cause"
if systemctl restart $unit; then false; fi
wait_until property_is ActiveState failed
property_is NRestarts 0
journalctl -u $unit --no-pager | grep "unknown key 'colour'"

echo "it comes back after a crash"
write_config Third
systemctl start $unit
kill -KILL "$(systemctl show --value -p MainPID $unit)"
wait_until property_is NRestarts 1
wait_until property_is ActiveState active

echo "a backup is restored"
systemctl stop $unit
property_is Result success
snakefold-admin restore /root/backup.db
systemctl start $unit
snakefold-admin ban 192.0.2.1

echo "removing it stops it, and keeps the data"
dpkg --purge snakefold-server
property_is ActiveState inactive
[[ -z $(find /etc -name "$unit") && ! -e $config && -s /var/lib/snakefold/snakefold.db ]]
rm -r /var/lib/snakefold /var/lib/private/snakefold

echo "an upgrade restarts it with its key, bans and settings"
dpkg -i /root/released.deb
write_config Released
systemctl enable --now $unit
snakefold-admin ban 192.0.2.2
key=$(status_field key)
version=$(status_field version)
dpkg -i --force-confold /root/current.deb
property_is ActiveState active
[[ $(status_field key) == "$key" && $(status_field name) == Released && $(status_field version) != "$version" ]]
snakefold-admin bans | grep 192.0.2.2
play

echo "a drain ends it for good"
snakefold-admin drain --wait
wait_until property_is ActiveState inactive
echo "all passed"
sleep 2
