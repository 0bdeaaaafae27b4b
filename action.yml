name: weavetab-lint
description: Lint Weavetab plugins, MCP servers, WebMCP pages and Weave workspaces.
branding:
  icon: check-square
  color: purple

inputs:
  paths:
    description: Packages, trees of packages or npm tarballs, one to a line.
    default: .
  strict:
    description: Fail on warnings too.
    default: "false"
  publish:
    description: Judge what npm would pack. Build the package in an earlier step.
    default: "false"
  host:
    description: The one Weavetab version to judge by.
    default: ""
  baseline:
    description: A baseline file of accepted findings.
    default: ""
  policy:
    description: A reviewer's configuration, to judge every package by in place of its own.
    default: ""
  diff-from:
    description: An older release or a saved inventory, to compare the one path with in place of a lint.
    default: ""
  no-config:
    description: Ignore the package's own configuration, baseline and suppression comments.
    default: "false"
  upload-sarif:
    description: Upload the findings to code scanning, which needs the security-events write permission.
    default: "true"
  category:
    description: Tells several uploads from one job apart.
    default: weavetab-lint

outputs:
  status:
    description: 0 for a pass, 1 for findings, 2 for a lint that could not run.
    value: ${{ steps.lint.outputs.status }}
  sarif-file:
    description: The path of the SARIF report, or empty when there is none.
    value: ${{ steps.lint.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - id: source
      name: Identify the source
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh" identify

    - id: cache
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/weavetab-lint
        key: weavetab-lint-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.version }}

    # A job that has Go keeps it: that Go fetches the right toolchain for this one build.
    - if: ${{ steps.cache.outputs.cache-hit != 'true' && steps.source.outputs.has-go != 'true' }}
      uses: actions/setup-go@924ae3a1cded613372ab5595356fb5720e22ba16 # v6.5.0
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - id: build
      name: Build weavetab-lint
      if: ${{ steps.cache.outputs.cache-hit != 'true' }}
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh"

    # Saved now, since actions/cache saves only at the end of a job that passed, and findings fail the job.
    - id: save
      if: ${{ steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/weavetab-lint
        key: ${{ steps.cache.outputs.cache-primary-key }}

    # Inputs reach the script as variables only, so none of them can become shell text.
    - id: lint
      name: Lint
      shell: bash
      env:
        LINT_PATHS: ${{ inputs.paths }}
        LINT_STRICT: ${{ inputs.strict }}
        LINT_PUBLISH: ${{ inputs.publish }}
        LINT_HOST: ${{ inputs.host }}
        LINT_BASELINE: ${{ inputs.baseline }}
        LINT_POLICY: ${{ inputs.policy }}
        LINT_DIFF_FROM: ${{ inputs.diff-from }}
        LINT_NO_CONFIG: ${{ inputs.no-config }}
      run: bash "$GITHUB_ACTION_PATH/action/lint.sh"

    - id: upload
      name: Upload SARIF
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.lint.outputs.sarif-file != '' }}
      uses: github/codeql-action/upload-sarif@8aad20d150bbac5944a9f9d289da16a4b0d87c1e # v4.36.2
      with:
        sarif_file: ${{ steps.lint.outputs.sarif-file }}
        category: ${{ inputs.category }}
