#!/bin/sh
# Puts Fragments Desktop in this user's applications menu. With --remove, takes it out.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/fragments-desktop.desktop
icon=$data/icons/hicolor/scalable/apps/fragments-desktop.svg
kind=$data/mime/packages/fragments-desktop.xml

case ${1:-} in
--remove)
    rm -f "$entry" "$icon" "$kind"
    echo "Fragments Desktop is no longer in the applications menu."
    ;;
"")
    mkdir -p "${entry%/*}" "${icon%/*}" "${kind%/*}"
    cp "$here/fragments-desktop.svg" "$icon"
    cp "$here/fragments-desktop.xml" "$kind"
    # A desktop entry escapes a path twice: as an argument, then as a string.
    program=$(printf '%s' "$here/fragments" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    {
        grep -v '^Exec=' "$here/fragments-desktop.desktop"
        printf 'Exec="%s" %%f\n' "$program"
    } >"$entry"
    echo "Fragments Desktop is in the applications menu."
    ;;
*)
    echo "usage: add-to-menu.sh [--remove]" >&2
    exit 2
    ;;
esac

# Most desktops notice the change without these.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
