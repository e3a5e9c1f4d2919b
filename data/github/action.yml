name: Diorama
description: Checks a game's levels, and makes pages that show a pull request's changes.
inputs:
  levels:
    description: The folder of the levels.
    default: .
  check-options:
    description: More options for "diorama check", such as --strict.
    default: --quiet
  sources:
    description: Diorama's tarball in the repository. It is built once, and then cached.
    default: tools/diorama.tar.gz
runs:
  using: composite
  steps:
    - name: Name the build
      id: build
      shell: bash
      env:
        SOURCES: ${{ inputs.sources }}
      run: |
        sum=$(cat /etc/os-release "$SOURCES" | sha256sum | cut -c 1-32)
        echo "key=diorama-$(uname -m)-$sum" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/diorama.deb
        key: ${{ steps.build.outputs.key }}
    - name: Build Diorama
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        SOURCES: ${{ inputs.sources }}
      run: |
        mkdir "$RUNNER_TEMP/diorama"
        tar -xf "$SOURCES" -C "$RUNNER_TEMP/diorama" --strip-components=1
        "$RUNNER_TEMP/diorama/quickstart" package
        cp "$RUNNER_TEMP"/diorama/build/diorama_*.deb "$RUNNER_TEMP/diorama.deb"
    # Saved at once, since a job that fails its check would save nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/diorama.deb
        key: ${{ steps.build.outputs.key }}
    - name: Install Diorama
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install --yes "$RUNNER_TEMP/diorama.deb"
    - name: List and draw the changes
      if: github.event_name == 'pull_request'
      shell: bash
      run: |
        base=$(git merge-base "origin/$GITHUB_BASE_REF" HEAD)
        git worktree add --detach "$RUNNER_TEMP/base" "$base"
        diorama diff "$RUNNER_TEMP/base" . -o "$RUNNER_TEMP/review/changes.html" || true
    - name: Draw every level
      shell: bash
      env:
        LEVELS: ${{ inputs.levels }}
      run: diorama render --root . -o "$RUNNER_TEMP/review/gallery" --gallery -- "$LEVELS" || true
    - uses: actions/upload-artifact@v4
      with:
        name: levels
        path: ${{ runner.temp }}/review
    - name: Check
      shell: bash
      env:
        LEVELS: ${{ inputs.levels }}
        OPTIONS: ${{ inputs.check-options }}
      run: |
        read -ra options <<<"$OPTIONS"
        diorama check --root . --format github "${options[@]}" -- "$LEVELS"
