#!/bin/bash
# Shows the table's page, alone and full-screen, once the table answers.
set -euo pipefail

cd /opt/dicetable
address=$(current/bin/python -I address.py /etc/dicetable/settings.toml)
port=${address% *}
until (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null; do sleep 1; done

# A new profile at each start, so that a power cut never leaves a "restore pages?" box.
profile=$XDG_RUNTIME_DIR/browser
rm -rf "$profile"
exec cage -- chromium --ozone-platform=wayland --kiosk --noerrdialogs --no-first-run \
    --disable-pinch --overscroll-history-navigation=0 --password-store=basic \
    --user-data-dir="$profile" "http://127.0.0.1:$port/"
