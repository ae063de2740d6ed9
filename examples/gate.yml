# Copy this to .github/workflows/gate.yml. docs/gating.md explains it.
name: gate
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
      # The package whose main calls cli.Main.
      MAIN: ./cmd/compare
      FLAGS: --suite gate --threshold 10% --duration 5m
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Build both sides
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" "$BASE"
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
          ./new diff gate --markdown >>"$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
