#!/bin/sh
# Fails on an include that runs against the layers of docs/architecture.md.
set -eu
cd "${1:-${srcdir:-.}/src}"

may_use() {
    case $1 in
    base) echo base ;;
    asset) echo base asset ;;
    scene) echo base asset scene ;;
    load | sim | frame | wire | diff) echo base asset scene "$1" ;;
    paint | host) echo base asset "$1" ;;
    player) echo base asset scene load sim frame paint host wire diff player ;;
    cmd) echo base asset scene load sim frame paint host wire diff player cmd ;;
    esac
}

# The includes in a layer that it should not have, as file:line:text.
strays() {
    allowed=$(may_use "$1" | tr ' ' '|')
    grep -rnE '^ *# *include *"' "$1" | grep -vE "include *\"($allowed)/[a-z0-9_/]+\\.h\"" || :
    grep -rnE '^ *# *include *<(base|asset|scene|load|sim|frame|paint|host|wire|diff|player|cmd)/' "$1" || :
    case $1 in
    base | asset) grep -rnE --include='*.h' '^ *# *include *<(SDL|libxml)' "$1" || : ;;
    scene | sim | frame) grep -rnE '^ *# *include *<(SDL|libxml)' "$1" || : ;;
    esac
}

found=$(for layer in */; do strays "${layer%/}"; done)
[ -z "$found" ] || {
    printf 'These includes run against the layers:\n%s\n' "$found"
    exit 1
}
