# shellcheck shell=bash disable=SC2154  # install.sh sets the options.
# The steps that every table needs, and their undoing.

POLKIT_RULE=/etc/polkit-1/rules.d/50-dicetable.rules
UDEV_RULE=/etc/udev/rules.d/90-dicetable-stick.rules
WATCHDOG=/etc/systemd/system.conf.d/50-dicetable-watchdog.conf
COMMAND=/usr/local/bin/dicetable

check_system() {
    grep -Eqs '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release ||
        refuse "This needs Raspberry Pi OS Bookworm or Trixie. Write one to the card with Imager."
    if $on_pi && [[ ! -e $BOOT/config.txt ]]; then
        refuse "This is not Raspberry Pi OS. To try Dicetable here, run \`make demo\`."
    fi
}

install_packages() {
    step "Libraries, from apt"
    if $on_pi; then
        apt_install "${LIBRARIES[@]}" "${PI_LIBRARIES[@]}" "${TOOLS[@]}"
    else
        apt_install "${LIBRARIES[@]}" "${TOOLS[@]}"
        skip "the Pi's own libraries (${PI_LIBRARIES[*]})"
    fi
}

make_user() { system_user dicetable "$DATA" gpio spi video render; }

# Each release gets a venv of its own, so that one that fails leaves the old one running.
build_release() {
    step "Dicetable, in $PREFIX"
    mkdir -p "$PREFIX"
    release=$(mktemp -d "$PREFIX/release-XXXXXX")
    trap '[[ $PREFIX/current -ef $release ]] || rm -rf "$release"' EXIT
    chmod 755 "$release"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    # Build from a copy, or root's files would be left in the builder's own folder.
    mkdir "$release/source"
    cp -r "$HERE"/../{pyproject.toml,README.md,controller,dicetable,firmware,vision,web} \
        "$release/source"
    # Nothing comes from PyPI: its numpy would break apt's OpenCV and picamera2.
    "$release/bin/pip" --isolated install --quiet --no-cache-dir --no-index --no-deps \
        --no-build-isolation "$release/source"
    rm -r "$release/source"
    local modules=cv2,flask,gpiozero,numpy,waitress
    if $on_pi; then modules+=,picamera2,spidev; fi
    "$release/bin/python" -I -c "
import $modules
assert numpy.__file__.startswith('/usr/lib/'), 'numpy must be the one from apt: ' + numpy.__file__"
}

write_settings() {
    step "Settings, in $SETTINGS"
    if [[ ! -e $SETTINGS ]]; then
        install -D -m 644 "$SYSTEM/settings.toml" "$SETTINGS"
        if ! $on_pi; then camera=${camera:-none} pins=${pins:-none}; fi
    fi
    set_setting mode "$mode"
    set_setting source "$camera"
    set_setting pins "$pins"
    # A hotspot is of no use unless the pages are served on it, whatever the mode.
    if [[ $country ]]; then set_setting host 0.0.0.0; fi
    local address
    address=$("$release/bin/python" -I "$SYSTEM/address.py" "$SETTINGS") ||
        refuse "Mend the settings and run this again. The version that was installed stays."
    read -r port reach <<<"$address"
}

set_setting() {
    [[ $2 ]] || return 0
    grep -Eq "^$1 *=" "$SETTINGS" || refuse "$SETTINGS has no line \`$1 = ...\`. Set it by hand."
    sed -Ei "s/^$1 *=[^#]*(#?)/$1 = \"$2\"  \1/; s/ +$//" "$SETTINGS"
}

switch_release() {
    if systemd_runs && [[ -e $UNITS/dicetable.service ]]; then systemctl stop dicetable; fi
    sync --file-system "$release"
    ln -sfn "$release" "$PREFIX/next"
    mv -T "$PREFIX/next" "$PREFIX/current"
    find "$PREFIX" -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -r {} +
    install -D -m 755 "$SYSTEM/dicetable.sh" "$COMMAND"
}

set_boot_options() {
    if [[ ! -e $BOOT/config.txt ]]; then
        skip "the boot settings"
        return
    fi
    step "Boot settings, in $BOOT/config.txt"
    # strict_gpiod lets go of the pins if the table is killed. Plain `spi=on` would take GPIO 7.
    set_block "$BOOT/config.txt" '[all]' dtparam=strict_gpiod dtoverlay=spi0-1cs
    if systemd_runs && [[ $(systemctl show --value -p RuntimeWatchdogUSec) == 0 ]]; then
        install -D -m 644 "$SYSTEM/watchdog.conf" "$WATCHDOG"
    fi
}

install_service() {
    step "The service"
    install -D -m 644 "$SYSTEM/dicetable.service" "$UNITS/dicetable.service"
    install -D -m 644 "$SYSTEM/power-off.rules" "$POLKIT_RULE"
    install -D -m 644 "$SYSTEM/usb-stick.rules" "$UDEV_RULE"
    systemctl --quiet enable dicetable.service
}

start_table() {
    step "Done"
    if ! systemd_runs; then
        skip "starting the service, as systemd is not running"
    else
        systemctl daemon-reload
        if ! $must_restart; then
            systemctl restart dicetable ||
                refuse "The table did not start. Run: sudo dicetable doctor"
            systemctl try-restart dicetable-kiosk 2>/dev/null || true
        fi
    fi
    if ((${#skipped[@]})); then printf 'Skipped: %s.\n' "${skipped[@]}"; fi
    if $must_restart; then echo "Restart the Pi now: sudo reboot"; fi
    if [[ $reach == network ]]; then
        echo "The table's address is http://$(uname -n).local:$port/"
    else
        echo "The table's address is http://127.0.0.1:$port/, on the Pi's own screen (--kiosk)."
        echo "To open it from other devices, set host = \"0.0.0.0\" in $SETTINGS."
    fi
    echo "The code for setting its first PIN is on the bank display, and in:"
    echo "  sudo journalctl -b -u dicetable"
    echo "To check the whole table: sudo dicetable doctor"
}

# The user stays, since it owns the data; so do apt's packages, which others may use.
remove_table() {
    remove_unit dicetable.service
    rm -rf "$PREFIX" "$COMMAND" "$POLKIT_RULE" "$UDEV_RULE" "$WATCHDOG"
    if [[ -e $BOOT/config.txt ]]; then set_block "$BOOT/config.txt"; fi
    if systemd_runs; then systemctl daemon-reload; fi
}
