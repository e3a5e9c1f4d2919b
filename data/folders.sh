#!/bin/sh
# folders.sh install|uninstall FROM TO FOLDER...
# Uninstalling takes only the files that FROM has, so any that a user has added stay.
set -eu
action=$1
from=$2
to=$3
shift 3
umask 022

files=$(cd "$from" && find "$@" -name '.*' -prune -o -type f ! -name '*~' -print)
printf '%s\n' "$files" | while IFS= read -r file; do
    if [ "$action" = install ]; then
        if [ -x "$from/$file" ]; then mode=755; else mode=644; fi
        install -D -m "$mode" "$from/$file" "$to/$file"
    else
        rm -f "$to/$file"
    fi
done
if [ "$action" = uninstall ] && [ -d "$to" ]; then
    find "$to" -type d -empty -delete
fi
