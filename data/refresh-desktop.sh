#!/bin/sh
# refresh-desktop.sh DATADIR
# Brings the desktop's caches in line with what is installed, and removes those that list nothing.
# A system without these programs has no desktop to tell.
set -eu
data=$1
umask 022

has() {
    command -v "$1" >/dev/null
}

holds() {
    [ -n "$(find "$1" -name "$2")" ]
}

if has update-mime-database && [ -d "$data/mime/packages" ]; then
    XDG_DATA_DIRS=$data update-mime-database "$data/mime"
    holds "$data/mime/packages" '*.xml' || (
        cd "$data/mime"
        rm -f XMLnamespaces aliases generic-icons globs globs2 icons magic mime.cache subclasses \
            treemagic types version
    )
fi

if has update-desktop-database && [ -d "$data/applications" ]; then
    update-desktop-database -q "$data/applications"
    holds "$data/applications" '*.desktop' || rm -f "$data/applications/mimeinfo.cache"
fi

# An icon cache that is older than its folder is not used.
touch -c "$data/icons/hicolor"
