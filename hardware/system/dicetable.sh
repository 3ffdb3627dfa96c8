#!/bin/sh
# The installed command. Under sudo it runs as the service's user, on the service's data, so that
# it sees what the table sees and never leaves files there that the table cannot write.
program=/opt/dicetable/current/bin/dicetable
[ "$(id -u)" = 0 ] || exec "$program" "$@"

if ! runuser -u dicetable -- test -w "$PWD"; then
    cd /tmp || exit
fi
# The journal's group lets `doctor --bundle` read the table's log.
groups=$(for group in $(id -Gn dicetable) systemd-journal; do printf -- '-G %s ' "$group"; done)
# shellcheck disable=SC2086
exec runuser -u dicetable -g dicetable $groups -- env XDG_DATA_HOME=/var/lib "$program" "$@"
