#!/usr/bin/env bash
# Keeps Third Brain running for the current user, from this checkout. Run it again to upgrade.
# It never changes facts, settings or data.
set -euo pipefail
source "$(dirname "$0")/scripts/environment.sh"

all_services=(db bot dashboard)
launcher=$HOME/.local/lib/third-brain/run
shortcut=$HOME/.local/bin/third-brain
units=${XDG_CONFIG_HOME:-$HOME/.config}/systemd/user
agents=$HOME/Library/LaunchAgents
manager=$([ "$(uname)" = Darwin ] && echo launchd || echo systemd)
is_dry_run=false
action=install

for option in "$@"; do
    case $option in
        --dry-run) is_dry_run=true ;;
        --uninstall) action=uninstall ;;
        *) echo "usage: deploy.sh [--dry-run] [--uninstall]" >&2; exit 2 ;;
    esac
done

run() {
    if $is_dry_run; then echo "would run: $*"; else "$@"; fi
}

write() {
    if $is_dry_run; then cat >/dev/null; echo "would write: $1"; else mkdir -p "$(dirname "$1")"; cat >"$1"; fi
}

# Services and cron start with a bare environment, so the launcher remembers which brain was meant.
launcher_script() {
    local name
    echo '#!/bin/sh'
    for name in THIRD_BRAIN_HOME XDG_DATA_HOME XDG_CACHE_HOME HF_HOME; do
        if [ -n "${!name:-}" ]; then
            echo "[ -n \"\${$name:-}\" ] || export $name=$(quoted "$(absolute "${!name}")")"
        fi
    done
    echo "exec $(quoted "$venv/bin/third-brain") \"\$@\""
}

quoted() {
    printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"
}

absolute() {
    case $1 in /* | \~*) echo "$1" ;; *) echo "$PWD/$1" ;; esac
}

systemd_add() {
    write "$units/third-brain-$1.service" <"$root/systemd/third-brain-$1.service"
    run systemctl --user daemon-reload
    run systemctl --user enable --quiet "third-brain-$1.service"
    run systemctl --user restart "third-brain-$1.service"
}

systemd_remove() {
    [ -e "$units/third-brain-$1.service" ] || return 0
    run systemctl --user disable --quiet --now "third-brain-$1.service"
    run rm "$units/third-brain-$1.service"
    run systemctl --user daemon-reload
}

launchd_add() {
    local arguments=$1
    [ "$1" != db ] || arguments="db start --foreground"
    launchd_remove "$1"
    sed "s/@SERVICE@/$1/; s/@ARGUMENTS@/$arguments/" "$root/launchd/agent.plist" | write "$agents/third-brain-$1.plist"
    run launchctl bootstrap "gui/$(id -u)" "$agents/third-brain-$1.plist"
}

launchd_remove() {
    [ -e "$agents/third-brain-$1.plist" ] || return 0
    run launchctl bootout "gui/$(id -u)" "$agents/third-brain-$1.plist" || true  # it may not be loaded
    run rm "$agents/third-brain-$1.plist"
}

# Replaces our line in the user's crontab with the given one, and keeps all others.
set_cron_entry() {
    local others
    if ! command -v crontab >/dev/null; then
        [ -z "$1" ] || echo "There is no crontab here, so routines run only while the bot does. Install cron to change that."
    elif $is_dry_run; then
        echo "would set the crontab entry to: ${1:-nothing}"
    else
        others=$(crontab -l 2>/dev/null | grep -v '# third-brain$' || true)
        printf '%s\n' ${others:+"$others"} ${1:+"$1"} | crontab -
    fi
}

install() {
    local needed="${all_services[*]}" service
    if $is_dry_run; then
        echo "Of the services below, db is left out with a hosted database, and bot without a token."
    else
        if [ $manager = systemd ] && ! systemctl --user show-environment >/dev/null 2>&1; then
            echo "deploy.sh: systemd is not running for this user. Log in directly (on WSL, turn systemd on), or use scripts/run." >&2
            exit 1
        fi
        prepare requirements.txt
        needed=$("$venv/bin/third-brain" services)
    fi
    launcher_script | write "$launcher"
    run chmod 700 "$launcher" "$(dirname "$launcher")"
    if [ ! -e "$shortcut" ]; then
        run mkdir -p "$(dirname "$shortcut")"
        run ln -sf "$launcher" "$shortcut"
    fi
    for service in "${all_services[@]}"; do
        if [[ " $needed " == *" $service "* ]]; then "${manager}_add" "$service"; else "${manager}_remove" "$service"; fi
    done
    if [ $manager = systemd ] && ! run loginctl enable-linger; then
        echo "The services will stop when you log out, until you run: sudo loginctl enable-linger $(id -un)"
    fi
    set_cron_entry "$(cat "$root/cron/crontab")"
    $is_dry_run || echo "Installed: $needed. Check on it with: third-brain doctor"
    $is_dry_run || echo "For the link that opens the dashboard, run: third-brain dashboard --link"
}

uninstall() {
    local service
    set_cron_entry ""
    for service in dashboard bot db; do "${manager}_remove" "$service"; done
    [ "$(readlink "$shortcut" || true)" != "$launcher" ] || run rm "$shortcut"
    run rm -f "$launcher"
    $is_dry_run || echo "Removed the services and the cron entry. Your thoughts and settings are untouched."
}

$action
