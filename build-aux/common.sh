# shellcheck shell=bash
# What the scripts in this folder share: installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Prints the Debian packages that build-aux/packages lists for the given groups.
packages_in() {
    local group
    for group in "$@"; do
        awk -v group="$group" '$1 == group { print $2 }' "$root/build-aux/packages"
    done
}

# Elsewhere package names differ, so this looks for what they provide and names what it misses.
name_missing() {
    local group package probe purpose missing=()
    while read -r group package probe purpose; do
        [[ " $* " == *" $group "* ]] || continue
        case $probe in
        program:*) command -v "${probe#*:}" >/dev/null && continue ;;
        library:*) pkg-config --exists "${probe#*:}" 2>/dev/null && continue ;;
        *) continue ;;
        esac
        missing+=("$purpose (on Debian: $package)")
    done <"$root/build-aux/packages"
    ((${#missing[@]} > 0)) || return 0
    echo "Plumbline needs these; install them with your package manager, then try again:" >&2
    printf '  %s\n' "${missing[@]}" >&2
    return 1
}

# Installs what the given groups need and the system lacks, saying so first.
install_missing() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        name_missing "$@"
        return
    fi

    local package missing=() as_root=()
    for package in $(packages_in "$@"); do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing the packages that Plumbline needs: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# configure DIRECTORY [MESON OPTION...]: sets a build folder up, or changes its options.
configure() {
    local directory=$1
    shift
    if [[ ! -f $directory/build.ninja ]]; then
        meson setup "$@" "$directory" "$root"
    elif (($# > 0)); then
        meson configure "$@" "$directory"
    fi
}
