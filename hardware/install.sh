#!/bin/bash
# Installs, upgrades or removes Dicetable on Raspberry Pi OS. See --help.
set -euo pipefail
umask 022

HERE=$(dirname "$(readlink -f "$0")")
SYSTEM=$HERE/system
PREFIX=/opt/dicetable
SETTINGS=/etc/dicetable/settings.toml
DATA=/var/lib/dicetable
BOOT=/boot/firmware
UNITS=/etc/systemd/system

# A test holds these two lists to pyproject.toml.
LIBRARIES=(python3-flask python3-gpiozero python3-numpy python3-opencv python3-pil
    python3-polib python3-segno python3-waitress)
PI_LIBRARIES=(python3-lgpio python3-picamera2 python3-spidev)
TOOLS=(polkitd python3-setuptools python3-venv python3-wheel)

# shellcheck source=hardware/install/common.sh
source "$HERE/install/common.sh"
# shellcheck source=hardware/install/table.sh
source "$HERE/install/table.sh"
# shellcheck source=hardware/install/options.sh
source "$HERE/install/options.sh"

usage() {
    cat <<'END'
Usage: sudo hardware/install.sh [OPTION]...

Installs Dicetable as a service that starts at power-on. Run it again to upgrade: the
settings, the data and the options chosen earlier all stay.

  --mode MODE        croupier, score or exhibit (default: croupier)
  --camera CAMERA    pi, a USB camera's number, or none (default: pi)
  --pins PINS        lgpio, or none for a table with no lamps or buttons (default: lgpio)
  --kiosk            show the table's page full-screen on the Pi's own screen (default: off)
  --hotspot COUNTRY  be a Wi-Fi network; COUNTRY is a code such as GB or DE (default: off)
  --read-only        protect the system from power cuts, and keep the data on an ext4 drive
                     labelled DICEDATA (default: off)
  --writable         only undo --read-only, so that the system can be changed after a restart
  --uninstall        remove all but the settings and the data
  --plain-debian     install on a computer that is no Pi, with no camera or pins (default: off)
END
}

wrong_usage() {
    echo "install.sh: $1 See --help." >&2
    exit 2
}

# value OPTION VALUE PATTERN CHOICES
value() {
    [[ $2 =~ ^($3)$ ]] || wrong_usage "$1 takes $4."
}

action=install mode='' camera='' pins='' country='' kiosk=false read_only=false on_pi=true
while (($#)); do
    case $1 in
    --mode) value "$1" "${2-}" 'croupier|score|exhibit' 'croupier, score or exhibit'
        mode=$2; shift ;;
    --camera) value "$1" "${2-}" 'pi|none|[0-9]{1,3}' "pi, none or a USB camera's number"
        camera=$2; shift ;;
    --pins) value "$1" "${2-}" 'lgpio|none' 'lgpio or none'
        pins=$2; shift ;;
    --hotspot) value "$1" "${2-}" '[A-Za-z]{2}' "a country's two letters, such as GB"
        country=${2^^}; shift ;;
    --kiosk) kiosk=true ;;
    --read-only) read_only=true ;;
    --plain-debian) on_pi=false ;;
    --writable) action=writable ;;
    --uninstall) action=uninstall ;;
    -h | --help) usage; exit ;;
    *) wrong_usage "There is no option $1." ;;
    esac
    shift
done

((EUID == 0)) || refuse "The installer needs root. Run it with sudo."
if [[ $action == writable ]]; then
    make_writable
    echo "Restart the Pi. When you have made your changes, run the installer with --read-only."
    exit
fi
if grep -qs '^overlayroot / ' /proc/mounts; then
    refuse "The system is read-only, so changes would be lost. Run with --writable, and restart."
fi
trap 'echo "install.sh: That step failed, as shown above. Mend it and run this again." >&2' ERR
set -o errtrace

if [[ $action == uninstall ]]; then
    remove_options
    remove_table
    echo "Dicetable is removed. Its settings are still in $SETTINGS and its data in $DATA."
    exit
fi

check_system
if $read_only; then check_data_drive; fi
install_packages
make_user
build_release
write_settings
switch_release
set_boot_options
install_service
if $kiosk || [[ -e $UNITS/dicetable-kiosk.service ]]; then install_kiosk; fi
if [[ $country ]]; then install_hotspot; fi
if $read_only; then make_read_only; fi
start_table
