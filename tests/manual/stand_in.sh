#!/bin/sh
# Stands in, by the name that it is called by, for what a test cannot run as the manual writes it.
set -eu

case ${0##*/} in
diorama)
    case ${1-} in
    play) set -- "$@" --events none ;;
    drive) ;;
    *) exec "$DIORAMA" "$@" ;;
    esac
    case " $* " in
    *" --ticks "*) ;;
    *) set -- "$@" --ticks 200 ;;
    esac
    # A window shows a fault in its banner, and still ends with status 0.
    said=$("$DIORAMA" "$@" --headless 2>&1) || { printf '%s\n' "$said" && exit 1; }
    ! printf '%s\n' "$said" | grep -E 'error|warning'
    ;;
quickstart)
    sh "$TOP/quickstart" 2>&1 | grep -q "quickstart $1 "
    mkdir -p "${0%/*}/build"
    if [ "$1" = package ]; then
        echo "$DIORAMA" >"${0%/*}/build/diorama_1_all.deb"
    else
        ln -sf "$DIORAMA" "${0%/*}/build/diorama"
    fi
    ;;
sudo)
    case $* in
    'make -C build install' | 'apt-get update' | 'apt-get install ./build/diorama_'*.deb) ;;
    'apt-get install --yes '*.deb) ln -sf "$(cat "$4")" "$RUNNER_TEMP/bin/diorama" ;;
    *) exit 1 ;;
    esac
    ;;
*) exit 127 ;;
esac
