#!/bin/sh
# Fails if files of session/, drive/, viewer/ or app/ call each other in a circle. It reads the
# compiled objects, so it runs in a build folder.
set -eu

objects=$(cd "${srcdir:-.}" && find src/session src/drive src/viewer src/app -name '*.c' |
    sed 's/\.c$/.o/')
# shellcheck disable=SC2086 # one word an object
symbols=$(nm -A -P -g $objects)
printf '%s\n' "$symbols" | awk '
    $3 == "U" { users[$2] = users[$2] " " $1; next }
    { home[$2] = $1 }
    END {
        for (name in home)
            for (count = split(users[name], files); count > 0; count--)
                print files[count], home[name]
    }' | tsort >/dev/null
