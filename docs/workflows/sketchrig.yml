# Copy this to .github/workflows/, keep the steps that you need, and set the repository variable
# SKETCHRIG_REPOSITORY to the Git URL that you install Sketchrig from.
name: SketchUp automation

on: [push, pull_request]

permissions:
  contents: read

env:
  SKETCHRIG_REPOSITORY: ${{ vars.SKETCHRIG_REPOSITORY }}

jobs:
  sketchrig:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4

      # The Ruby of SketchUp 2024 and later. Only the host and eval_ruby need it.
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: "3.2"

      - name: Find the latest Sketchrig
        id: latest
        run: echo "commit=$(git ls-remote "$SKETCHRIG_REPOSITORY" HEAD | cut -f1)" >> "$GITHUB_OUTPUT"

      - uses: actions/cache@v4
        id: cache
        with:
          path: ~/.cargo/bin/sketchrig
          key: sketchrig-${{ runner.os }}-${{ steps.latest.outputs.commit }}

      - name: Install Sketchrig
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$SKETCHRIG_REPOSITORY" --rev ${{ steps.latest.outputs.commit }} sketchrig

      - name: Your scenarios, on the simulator and on the Ruby host
        if: hashFiles('scenarios/**') != ''
        run: sketchrig conform scenarios --target sim --target host --junit reports/scenarios.xml --html reports/scenarios.html

      - name: Your client's tests, against the simulator
        if: hashFiles('scripts/test') != ''
        run: sketchrig sim -- scripts/test

      # For a bridge of your own: bridge.rbz has to listen on 127.0.0.1:9876 once it is loaded.
      - name: Your bridge extension, against the conformance suite
        if: hashFiles('bridge.rbz') != ''
        run: |
          sketchrig ruby --load bridge.rbz --serve &
          timeout 30 bash -c 'until (: </dev/tcp/127.0.0.1/9876) 2>/dev/null; do sleep 0.2; done'
          touch known-failures.txt
          sketchrig conform --target 127.0.0.1:9876 --scratch --expected-failures known-failures.txt \
            --junit reports/bridge.xml --html reports/bridge.html

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: sketchrig-reports
          path: reports/
          if-no-files-found: ignore
