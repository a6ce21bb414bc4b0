name: abicheck
description: Fail when a C structure outgrows its pad, or the ABI breaks, on any target
inputs:
  command:
    description: check, diff, report or baseline
    default: check
  arguments:
    description: The command's inputs and options, one on each line, with no quoting
    default: .
  since:
    description: A git revision to compare with, such as the base branch; needs fetch-depth 0
    default: ""
runs:
  using: composite
  steps:
    - name: Build abicheck unless it is on PATH
      shell: bash
      run: |
        if ! command -v abicheck >/dev/null; then
          "$GITHUB_ACTION_PATH/scripts/install-deps" build
          make -s -C "$GITHUB_ACTION_PATH" -j"$(nproc)" BUILD=build
          echo "$GITHUB_ACTION_PATH/build" >>"$GITHUB_PATH"
        fi
    - name: Run abicheck
      shell: bash
      # Through the environment, an input stays text; in the script it would be code.
      env:
        COMMAND: ${{ inputs.command }}
        ARGUMENTS: ${{ inputs.arguments }}
        SINCE: ${{ inputs.since }}
      run: |
        mapfile -t arguments < <(printf '%s\n' "$ARGUMENTS" | sed '/^$/d')
        if [ "$COMMAND" = baseline ]; then
          exec abicheck baseline "${arguments[@]}"
        fi
        if [ -n "$SINCE" ]; then
          # In a container the checkout has another owner, and git would refuse it.
          export GIT_CONFIG_GLOBAL
          GIT_CONFIG_GLOBAL=$(mktemp)
          git config --global safe.directory '*'
          arguments=("--since=$SINCE" "${arguments[@]}")
        fi
        summary=$(mktemp)
        trap 'cat "$summary" >>"$GITHUB_STEP_SUMMARY"; rm -f "$summary"' EXIT
        abicheck "$COMMAND" --format github=- --format "markdown=$summary" "${arguments[@]}"
