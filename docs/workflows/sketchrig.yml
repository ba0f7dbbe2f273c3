# Copy this to .github/workflows/, delete the "Your ..." steps that you do not need, and set the
# repository variable SKETCHRIG_REPOSITORY to the Git URL that you install Sketchrig from.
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

      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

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

      - name: Your client's tests, against the simulator
        run: |
          pip install pytest .
          sketchrig sim --trust-local -- pytest

      - name: Your extension's tests, on the Ruby host
        run: sketchrig ruby test --load src --junit reports/extension.xml tests

      - name: Your scenarios, on the simulator and on the Ruby host
        run: sketchrig conform scenarios --target sim --target host --junit reports/scenarios.xml --html reports/scenarios.html

      # Put your own names after --pref and -e. The bridge must listen on 9876, with eval_ruby switched on.
      - name: Your bridge extension, against the conformance suite
        run: |
          sketchrig ruby --load bridge.rbz --pref MyBridge.eval_enabled=true -e MyBridge.start --serve &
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
