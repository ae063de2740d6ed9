# Copy this to .github/workflows/gate.yml. docs/gating.md explains it.
name: gate
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    env:
      # The package whose main calls cli.Main.
      MAIN: ./cmd/compare
      FLAGS: --suite gate --threshold 10% --duration 5m
    steps:
      - uses: actions/checkout@v6
        with:
          # What is checked out is the pull request merged into its base, so the
          # first parent is the base as it is now.
          fetch-depth: 2
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Build both sides
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" HEAD^1
          go build -C "$RUNNER_TEMP/base" -o "$RUNNER_TEMP/old" "$MAIN"
          go build -o "$RUNNER_TEMP/new" "$MAIN"
      - name: Measure them in turns
        run: |
          cd "$RUNNER_TEMP"
          read -ra flags <<<"$FLAGS"
          ./new diff --live ./old ./new "${flags[@]}" --out gate
      - name: Write the summary
        if: ${{ !cancelled() }}
        run: |
          cd "$RUNNER_TEMP"
          ./new diff gate --markdown >verdict.md || true
          if [ ! -s verdict.md ]; then
            echo "### No verdict: a build or the measurement failed. The log says why." >verdict.md
          fi
          cat verdict.md >>"$GITHUB_STEP_SUMMARY"
