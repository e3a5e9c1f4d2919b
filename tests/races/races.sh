#!/bin/sh
# Usage: races.sh FOLDER [TEST...]
# Builds in FOLDER with ThreadSanitizer, and runs those tests, such as tests/base/workers_test, or
# else all. It fails on any report, even from a process whose exit status no test looks at.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?Usage: races.sh FOLDER [TEST...]}"
cd "$1"
shift
flags='-O1 -g -fsanitize=thread'

# The sanitizer cannot place its shadow memory if addresses are randomised too widely.
unrandomised() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}

# shellcheck disable=SC2046,SC2086 # lists of words
compile() {
    ${CC:-cc} -D_GNU_SOURCE $flags $(pkg-config --cflags glib-2.0) "$@" $(pkg-config --libs glib-2.0)
}

for shim in glib_order glib_containers; do
    [ -z "$(find $shim.o -newer "$here/$shim.c" 2>/dev/null)" ] || continue
    compile -c "$here/$shim.c"
    rm -f Makefile diorama tests/*/*_test # make does not know that they hold it
done
shims="$PWD/glib_order.o $PWD/glib_containers.o
    $(nm glib_containers.o | sed -n 's/.* T __wrap_/-Wl,--wrap=/p')"
shims=$(echo "$shims" | tr '\n' ' ')
# shellcheck disable=SC2086 # a list of words
compile -o planted "$here/planted.c" $shims

rm -rf reports
mkdir reports
export G_SLICE=always-malloc # GLib's own allocator hands memory from thread to thread unseen
export TSAN_OPTIONS="suppressions='$here/races.supp'"
unrandomised ./planted same
if ! unrandomised ./planted 2>&1 | grep -q 'ThreadSanitizer: data race'; then
    echo "ThreadSanitizer missed a planted race, so a clean run would prove nothing." >&2
    exit 1
fi

[ -f Makefile ] || unrandomised "$here/../../configure" --quiet CFLAGS="$flags" \
    LIBS="$shims $(pkg-config --libs glib-2.0)"
TSAN_OPTIONS="$TSAN_OPTIONS log_path='$PWD/reports/race'"
status=0
unrandomised make -s -j"${JOBS:-$(nproc)}" check ${1+"TESTS=$*"} || status=1
for report in reports/*; do
    [ -e "$report" ] || break
    cat "$report" >&2
    status=1
done
exit $status
