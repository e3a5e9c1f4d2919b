#!/bin/sh
# Builds the fuzz targets with clang and runs them side by side. See docs/fuzzing.md.
# Usage: tests/fuzz/fuzz.sh [SECONDS [TARGET...]], after ./quickstart build
set -eu

top=$(cd "$(dirname "$0")/../.." && pwd)
work=$top/build/fuzz
seconds=${1:-600}
[ $# -eq 0 ] || shift
targets=${*:-diff document drive image map merge scene settings text}

build() {
    [ -f Makefile ] || "$top/configure" --quiet CC=clang CPPFLAGS=-DFUZZING \
        CFLAGS="-O1 -g1 -fno-sanitize-recover=all \
        -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow"
    make -s -j"$(nproc)" libdiorama.a tests/fuzz/libfuzz.a
    for target in $targets; do
        rm -f "tests/fuzz/$target.fuzzer"
        case $target in
        diff | drive | map | merge | scene | settings) mutator=tests/fuzz/mutate.o ;;
        *) mutator= ;;
        esac
        make -s MUTATOR="$mutator" "tests/fuzz/$target.o" "tests/fuzz/$target.fuzzer"
    done
}

# The tests that need no window leave a copy of each file that they write.
gather_fixtures() {
    mkdir fixtures
    tests=$(cd "$top" && printf '%s\n' tests/load/*_test.c tests/load/[lt]*/*_test.c \
        tests/sim/*_test.c tests/export/*_test.c tests/drive/[bcms]*_test.c tests/wire/replay_test.c \
        tests/asset/[ai]*_test.c tests/document/xml_test.c tests/check/rules_test.c \
        tests/project/[ls]*_test.c tests/compare/merge/[lt]*_test.c | sed 's/\.c$//')
    # shellcheck disable=SC2086 # one word a test
    make -s -C "$top/build" -j"$(nproc)" diorama $tests
    for test in $tests; do
        DIORAMA_SEEDS=$work/fixtures "$top/build/$test" >/dev/null 2>&1 || true
    done
    for file in "$top"/scenes/* "$top"/assets/*/*.tsx "$top"/tests/games/version-1/*; do
        cp "$file" "fixtures/${file##*/}.file"
        cp "$file" "fixtures/${file##*/}.bundle"
    done
}

seeds_of() {
    case $1 in
    document) grep -l '^[<{]' fixtures/*.file ;;
    drive) grep -lx '@@ messages' fixtures/*.bundle ;;
    image) grep -L '^[<{]' fixtures/*.file ;;
    map) grep -LE '<scene|^@@ (messages|theirs)' fixtures/*.bundle ;;
    diff | merge) grep -lx '@@ theirs' fixtures/*.bundle ;;
    scene) grep -l '<scene' fixtures/*.bundle ;;
    settings) grep -l '^<project' fixtures/*.file ;;
    text) grep -lE '"tick"|^\[diorama' fixtures/*.file ;;
    esac
}

# The dictionary is every word that the readers have in quotes, and some awkward numbers.
write_dictionary() {
    grep -rhoE '"[A-Za-z_][A-Za-z0-9_.-]{1,30}"' "$top/src/load" "$top/src/wire" "$top/schemas" | sort -u
    printf '"%s"\n' -1 0.5 1e-300 1e300 32767 65536 99999999 -99999999 2147483647 4294967295
}

# The processor time of this shell's finished children, in whole seconds, left in $spent.
count_seconds() {
    times >"$1.times"
    spent=$(awk -F '[ms ]' 'END { print int(60 * ($1 + $4) + $2 + $5 + 0.5) }' "$1.times")
}

# libFuzzer's own limit is on the clock's time, which says little on a busy machine, so the kernel
# ends it instead. It stops at a finding, and is started again until the time is spent.
run() {
    mkdir -p "corpus/$1" "findings/$1"
    seeds_of "$1" | xargs cp -t "corpus/$1"
    : >"$1.log"
    while count_seconds "$1" && [ "$spent" -lt "$seconds" ]; do
        prlimit --cpu=$((seconds - spent)) "tests/fuzz/$1.fuzzer" -timeout=30 -rss_limit_mb=3000 \
            -max_len=8192 -len_control=0 -dict=words.dict -close_fd_mask=2 \
            -artifact_prefix="$work/findings/$1/" \
            "corpus/$1" "$top/tests/fuzz/kept/$1" || true
        # A seed that is itself a finding would stop every start.
        for finding in "findings/$1"/*; do
            rm -f "corpus/$1/${finding##*-}".*
        done
    done >>"$1.log" 2>&1
    echo "$1: $spent s of processor time, at least" \
        "$(awk '/^INFO: Seed/ { start++ } /^#[0-9]+\t/ { n[start] = substr($1, 2) }
            END { for (start in n) sum += n[start]; print sum }' "$1.log") executions," \
        "$(find "findings/$1" -type f | wc -l) findings in $work/findings/$1"
}

mkdir -p "$work"
cd "$work"
build
[ -d fixtures ] || gather_fixtures
write_dictionary >words.dict

export G_DEBUG=fatal-criticals G_SLICE=always-malloc UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS="suppressions=$top/tests/leaks.supp:print_suppressions=0"
for target in $targets; do
    run "$target" &
done
wait
[ -z "$(find findings -type f)" ]
