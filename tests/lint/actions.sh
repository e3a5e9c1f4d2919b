#!/bin/sh
# Holds the GitHub action, and the workflow in docs/ci.md, to actionlint.
# Usage: actions.sh TOOLS, a folder into which micromamba may install that.
set -eu

top=$(cd "$(dirname "$0")/../.." && pwd)
PATH=$PATH:$1/actionlint/bin
if ! command -v actionlint >/dev/null; then
    if ! command -v micromamba >/dev/null; then
        echo "The GitHub action was not linted: that needs actionlint or micromamba." >&2
        exit 0
    fi
    micromamba create --yes --quiet --prefix "$1/actionlint" --channel conda-forge actionlint
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p .git .github/actions/diorama .github/workflows
cp "$top/data/github/action.yml" .github/actions/diorama
# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```yaml/,/^```$/{/^```/!p}' "$top/docs/ci.md" >.github/workflows/guide.yml

# actionlint reads the steps of workflows only, so the action is also rewritten as one.
{
    printf 'on:\n  workflow_call:\n'
    sed -n '/^inputs:/,/^runs:/{/^runs:/d;s/^/    /;s/^\( *\)default:/\1type: string\n&/;p}' \
        .github/actions/diorama/action.yml
    printf 'jobs:\n  action:\n    runs-on: ubuntu-latest\n'
    sed -n '/^  steps:/,$s/^/  /p' .github/actions/diorama/action.yml
} >.github/workflows/action.yml
actionlint
