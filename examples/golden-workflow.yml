# Copy to .github/workflows/golden.yml. It expects your cases, recordings and baseline in golden/.
# Set the repository variable CALAGENT_GIT to the address of calagent's Git repository.
name: golden

on:
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  CALAGENT_MODEL: qwen3:4b-instruct
  CALAGENT_GIT: ${{ vars.CALAGENT_GIT }}

jobs:
  golden:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7

      # Always the newest commit. Add --tag or --rev to choose when a new prompt makes your recordings stale.
      - name: Install calagent
        run: cargo install --locked --git "$CALAGENT_GIT" calagent

      # A pull request replays the recording. The weekly run asks the model, whose weights may have changed.
      - name: Start Ollama
        if: github.event_name != 'pull_request'
        run: |
          curl -fsSL https://ollama.com/install.sh | sh
          curl -fsS --retry 30 --retry-connrefused --retry-delay 1 http://127.0.0.1:11434/api/version
          ollama pull "$CALAGENT_MODEL"

      - name: Run the cases
        env:
          SOURCE: ${{ github.event_name == 'pull_request' && '--replay' || '--timeout=60' }}
        run: >-
          calagent golden golden "$SOURCE"
          --junit report/junit.xml --html report/index.html --markdown report/summary.md

      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('report/summary.md') != '' }}
        run: cat report/summary.md >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: golden-report
          path: report
