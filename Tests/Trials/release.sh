#!/usr/bin/env bash
# The released files in a bare Debian, as root. scripts/minimal-debian makes the root, with them in /trial/dist.
#
#   release.sh tarball|packages|upgrade
set -euo pipefail

readonly KEY=MNUGKY3LMVWS25DFON2C223FPE OTHER_KEY=N52GQZLSFVVWK6JNN52GQZLS
readonly ENTRY=share/applications/org.checkem.Checkem.desktop
# A period of 30 years holds the code still.
readonly PERIOD=946728000

die() {
    echo "release: $*" >&2
    exit 1
}

step() { printf '\n== %s\n' "$*"; }

apt_get() { DEBIAN_FRONTEND=noninteractive apt-get -qq --yes --no-install-recommends "$@" >/dev/null; }

# on_a_desktop FUNCTION: runs it as an ordinary user, with a keyring, a notification server and systemd.
on_a_desktop() {
    apt_get install systemd dbus gnome-keyring dunst xvfb fonts-dejavu-core oathtool qrencode sudo
    echo 'nobody ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/nobody
    /trial/desktop --systemd=nobody "$0" "$1"
}

# --- As the user -------------------------------------------------------------

add_from_a_picture() {
    qrencode -o ~/code.png "otpauth://totp/Acme:ada?secret=$KEY&period=$PERIOD"
    checkem add --image ~/code.png
}

start_service() {
    mkdir -p ~/.config/checkem
    printf '%s\n' '[[custom]]' 'name = "any"' 'codes = ["??????"]' '[notify]' 'daily-best = 0' >~/.config/checkem/gets.toml
    systemctl --user enable --now checkemd
}

# expect_popup QUERY KEY
expect_popup() {
    local code deadline=$((SECONDS + 60))
    code=$(oathtool --totp --time-step-size=${PERIOD}s --base32 "$2")
    until dunstctl close-all && dunstctl history | grep "$code"; do
        ((SECONDS < deadline)) || die "no popup said $code"
        sleep 0.1
    done
    [[ $(checkem code "$1") == "$code" ]] || die "the code is not $code"
}

use_packages() {
    add_from_a_picture
    start_service
    expect_popup acme "$KEY"
}

use_tarball() {
    /trial/checkem/install
    PATH=$HOME/.local/bin:$PATH
    checkem-gtk --version
    use_packages
    /trial/checkem/install --uninstall
    if systemctl --user --quiet is-active checkemd; then die "the service still runs"; fi
    if find ~/.local ~/.config/systemd ! -path '*/state/*' -ipath '*checkem*' | grep .; then die "these were left"; fi
}

# expect_upgrade COMMAND...: fills and locks the installed release, replaces it with this command, and expects to find everything.
expect_upgrade() {
    local before after
    checkem add <<<"otpauth://totp/Acme:ada?secret=$KEY&period=$PERIOD"
    checkem add <<<"otpauth://hotp/Quarry:token?secret=${KEY}A2222A&counter=7"
    checkem edit acme --note-stdin <<<'recovery codes'
    start_service
    checkem backup --to ~/Backups --password-stdin <<<'correct horse'
    before=$(checkem export --format uris)
    checkem lock --on --password-stdin <<<'lock password'
    "$@"
    [[ $(checkem --version) == "$(/trial/checkem/programs/checkem --version)" ]] || die "the version is the old one"
    if checkem code acme </dev/null; then die "the lock is open after the upgrade"; fi
    checkem unlock --password-stdin <<<'lock password'
    [[ $(checkem show acme) == *'recovery codes'* ]] || die "the note has changed"
    after=$(checkem export --format uris)
    [[ $after == "$before" ]] || die "the accounts have changed"
    cmp "/proc/$(systemctl --user show --value -p MainPID checkemd)/exe" /trial/checkem/programs/checkemd
    checkem backup --verify --password-stdin <<<'correct horse'
    checkem add <<<"otpauth://totp/Other:ada?secret=$OTHER_KEY&period=$PERIOD"
    expect_popup other "$OTHER_KEY"
}

upgrade_by_tarball() {
    /trial/old/scripts/install add core window
    PATH=$HOME/.local/bin:$PATH
    expect_upgrade /trial/checkem/install
}

# No system manager runs here, through which the package would restart the service.
replace_packages() {
    sudo apt-get -qq --yes --no-install-recommends install /trial/dist/*.deb >/dev/null
    systemctl --user restart checkemd
}

upgrade_by_apt() { expect_upgrade replace_packages; }

# --- As root -----------------------------------------------------------------

unpack() {
    (cd /trial/dist && sha256sum --check --quiet SHA256SUMS)
    [[ $(tar -tf /trial/dist/*.tar.gz | cut -d / -f 1 | sort -u | wc -l) == 1 ]] || die "the tarball has several tops"
    mkdir /trial/checkem
    tar -xf /trial/dist/*.tar.gz --strip-components=1 -C /trial/checkem
}

install_what_it_names() {
    local complaint packages
    if complaint=$(/trial/checkem/install 2>&1); then die "it installed without its libraries"; fi
    echo "$complaint"
    [[ ! -e ~/.local ]] || die "it refused, and still wrote files"
    read -ra packages < <(grep -oP 'apt install \K[^,]+' <<<"$complaint")
    apt_get install "${packages[@]}"
}

tarball() {
    unpack
    step "The tarball names the libraries that it lacks, and needs no others"
    install_what_it_names
    PREFIX='/opt/my apps' /trial/checkem/install
    '/opt/my apps/bin/checkem' demo
    step "A QR picture, a popup from the service, and removal"
    on_a_desktop use_tarball
}

packages() {
    local program
    step "checkem, with its Depends alone"
    apt_get install /trial/dist/checkem_*.deb
    if compgen -G '/usr/lib/*/libgtk*'; then die "checkem brought in GTK"; fi
    for program in /usr/bin/checkem* /usr/libexec/checkem/checkem*; do
        if ldd "$program" | grep 'not found'; then die "$program lacks a library"; fi
    done
    checkem demo

    step "checkem-gtk, which brings its desktop entry and takes it away again"
    apt_get install /trial/dist/checkem-gtk_*.deb
    checkem-gtk --version
    grep '^Exec=/usr/bin/checkem-gtk' "/usr/$ENTRY"
    apt_get purge --autoremove checkem-gtk
    grep -x NoDisplay=true "/usr/$ENTRY"

    step "A QR picture, a popup from the service, and removal"
    on_a_desktop use_packages
    apt_get purge checkem
    if find /usr /etc -ipath '*checkem*' | grep .; then die "these were left"; fi
}

upgrade() {
    unpack
    install_what_it_names
    step "The tarball over what \"make install\" left"
    # The last release took these from the system.
    apt_get install libsodium23 libtomlplusplus3
    on_a_desktop upgrade_by_tarball
    if apt-get --simulate install /trial/old/*.deb &>/dev/null; then
        step "The packages over the last release's"
        apt_get install /trial/old/*.deb
        on_a_desktop upgrade_by_apt
    else
        step "The last release's packages cannot be installed here, so there are none to upgrade"
    fi
}

"$1"
