# shellcheck shell=bash disable=SC2154,SC2034  # Variables are shared with the other steps.
# The full-screen display, the hotspot and the read-only system, and their undoing.

KIOSK_HOME=/var/lib/dicetable-kiosk
KIOSK_POLICY=/etc/chromium/policies/managed/dicetable.json
HAD_DESKTOP=/etc/dicetable/had-desktop
HOTSPOT=/etc/NetworkManager/system-connections/dicetable.nmconnection
DATA_LABEL=DICEDATA
# Without recurse=0 the data drive would be covered too, and the books kept only in memory.
OVERLAY=overlayroot=tmpfs:recurse=0

install_kiosk() {
    step "The full-screen display"
    apt_install cage chromium libpam-systemd
    system_user dicetable-kiosk "$KIOSK_HOME" video render input
    [[ -e $UNITS/dicetable-kiosk.service ]] || must_restart=true
    install -m 755 "$SYSTEM/kiosk.sh" "$PREFIX/kiosk.sh"
    install -m 644 "$SYSTEM/address.py" "$PREFIX/address.py"
    install -D -m 644 "$SYSTEM/kiosk-policy.json" "$KIOSK_POLICY"
    install -m 644 "$SYSTEM/dicetable-kiosk.service" "$UNITS"
    systemctl --quiet enable dicetable-kiosk.service
    if [[ -e $UNITS/display-manager.service && $(systemctl get-default) == graphical.target ]]; then
        touch "$HAD_DESKTOP"
        systemctl --quiet set-default multi-user.target
    fi
}

# Takes effect at the next start, so that an install over Wi-Fi does not cut itself off.
install_hotspot() {
    step "The hotspot"
    apt_install dnsmasq-base network-manager
    if command -v raspi-config >/dev/null; then
        raspi-config nonint do_wifi_country "$country"
    else
        skip "the Wi-Fi country"
    fi
    if [[ ! -e $HOTSPOT ]]; then
        local password profile
        password=$(python3 -c 'import secrets; print(secrets.token_hex(6))')
        profile=$(nmcli --offline connection add type wifi con-name dicetable ssid Dicetable \
            connection.autoconnect-priority 100 wifi.mode ap wifi.band bg \
            ipv4.method shared ipv4.addresses 10.42.0.1/24 ipv6.method disabled \
            wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp \
            wifi-sec.pmf disable wifi-sec.psk "$password")
        install -D -m 600 /dev/null "$HOTSPOT"
        echo "$profile" >"$HOTSPOT"
        must_restart=true
    fi
    echo "Join the Wi-Fi network Dicetable with the password $(sed -n 's/^psk=//p' "$HOTSPOT"),"
    echo "and open http://10.42.0.1:$port/"
}

check_data_drive() {
    [[ -e $BOOT/cmdline.txt ]] || refuse "--read-only needs Raspberry Pi OS."
    data_drive=$(blkid -c /dev/null -o device -t "LABEL=$DATA_LABEL" || true)
    [[ -b $data_drive && $(blkid -c /dev/null -o value -s TYPE "$data_drive") == ext4 ]] ||
        refuse "--read-only needs one ext4 drive labelled $DATA_LABEL. See docs/install.md."
}

make_read_only() {
    step "The read-only system"
    apt_install overlayroot
    mountpoint --quiet "$DATA" || move_data_to_drive
    # With nofail the Pi still boots without the drive, but the table does not start.
    set_block /etc/fstab "LABEL=$DATA_LABEL $DATA ext4 noatime,nofail,errors=remount-ro 0 2"
    replace "$BOOT/cmdline.txt" "$OVERLAY $(without_overlay)"
}

move_data_to_drive() {
    local drive
    drive=$(mktemp -d)
    mount "$data_drive" "$drive"
    # The mark outlasts a copy that was cut short, so that half a copy is never taken for books.
    if [[ -e $drive/.copying || -z $(ls -A --ignore=lost+found "$drive") ]]; then
        touch "$drive/.copying"
        cp -a "$DATA/." "$drive"
        sync --file-system "$drive"
        rm "$drive/.copying"
    else
        echo "The drive already holds data, so that is used. The card's own is left as it is."
    fi
    chown -R dicetable: "$drive"
    umount "$drive"
    rmdir "$drive"
    mount "$data_drive" "$DATA"
}

without_overlay() { sed -E 's/overlayroot=[^ ]* ?//g' "$BOOT/cmdline.txt"; }

make_writable() {
    grep -qs overlayroot= "$BOOT/cmdline.txt" || return 0
    [[ -w $BOOT ]] || mount -o remount,rw "$BOOT"
    replace "$BOOT/cmdline.txt" "$(without_overlay)"
}

# The data drive stays in /etc/fstab, so that a later install finds the same books.
remove_options() {
    remove_unit dicetable-kiosk.service
    if id dicetable-kiosk &>/dev/null; then userdel --force dicetable-kiosk; fi
    if [[ -e $HAD_DESKTOP ]]; then systemctl --quiet set-default graphical.target; fi
    rm -rf "$KIOSK_HOME" "$KIOSK_POLICY" "$HAD_DESKTOP" "$HOTSPOT"
    if grep -qs "$OVERLAY" "$BOOT/cmdline.txt"; then make_writable; fi
}
