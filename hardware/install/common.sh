# shellcheck shell=bash disable=SC2034  # Variables are shared with the other steps.
# Small pieces that every step uses.

must_restart=false
skipped=()

step() { printf '\n== %s\n' "$1"; }

skip() { skipped+=("$1"); }

refuse() {
    echo "install.sh: $1" >&2
    exit 1
}

systemd_runs() { [[ -d /run/systemd/system ]]; }

# Only asks apt when something is missing, so that an upgrade needs no network.
apt_install() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null || true) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends "${missing[@]}"
}

# replace FILE TEXT: for files that the Pi boots from, which must never be left half written.
replace() {
    [[ $2 != "$(<"$1")" ]] || return 0
    [[ -e $1.before-dicetable ]] || cp "$1" "$1.before-dicetable"
    printf '%s\n' "$2" >"$1.new"
    sync "$1.new"
    mv "$1.new" "$1"
    sync "$(dirname "$1")"
    must_restart=true
}

# set_block FILE [LINE]...: makes these our only lines in the file. With none, removes ours.
set_block() {
    local file=$1 text
    shift
    if grep -q '^# BEGIN dicetable' "$file" && ! grep -q '^# END dicetable' "$file"; then
        refuse "$file has lost the line \`# END dicetable\`. Put it back after our lines."
    fi
    text=$(sed '/^# BEGIN dicetable/,/^# END dicetable/d' "$file")
    if (($#)); then
        local block
        block=$(printf '%s\n' '# BEGIN dicetable' "$@" '# END dicetable')
        [[ $(<"$file") != *"$block"* ]] || return 0
        text+=$'\n'$block
    fi
    replace "$file" "$text"
}

# system_user NAME HOME GROUP...: groups that this system lacks are passed over.
system_user() {
    local name=$1 home=$2 group
    shift 2
    id "$name" &>/dev/null ||
        useradd --system --user-group --home-dir "$home" --shell /usr/sbin/nologin "$name"
    for group; do
        if getent group "$group" >/dev/null; then usermod --append --groups "$group" "$name"; fi
    done
    install -d -m 750 -o "$name" -g "$name" "$home"
}

remove_unit() {
    [[ -e $UNITS/$1 ]] || return 0
    if systemd_runs; then systemctl stop "$1"; fi
    systemctl --quiet disable "$1"
    rm "$UNITS/$1"
}
