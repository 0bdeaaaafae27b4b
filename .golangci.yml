version: "2"

run:
  build-tags: [long, e2e, install, limits, browser, editors, measure] # the slow tests, and the commands that measure

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard: # a layer imports only those before it, in the order of docs/architecture.md
      rules:
        text:
          list-mode: lax
          files: ["${config-path}/internal/text/**", "!$test"]
          deny: &others [{pkg: github.com/weavetab-lint/weavetab-lint/}]
          allow: [&text github.com/weavetab-lint/weavetab-lint/internal/text]
        manifest:
          list-mode: lax
          files: ["${config-path}/manifest/**", "!$test"]
          deny: *others
          allow: [*text, &manifest github.com/weavetab-lint/weavetab-lint/manifest]
        budget:
          list-mode: lax
          files: ["${config-path}/budget/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, &budget github.com/weavetab-lint/weavetab-lint/budget]
        project:
          list-mode: lax
          files: ["${config-path}/internal/project/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, *budget, &project github.com/weavetab-lint/weavetab-lint/internal/project]
        schema:
          list-mode: lax
          files: ["${config-path}/internal/schema/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, *budget, *project, &schema github.com/weavetab-lint/weavetab-lint/internal/schema]
        model:
          list-mode: lax
          files: ["${config-path}/internal/model/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, *budget, *project, *schema, &model github.com/weavetab-lint/weavetab-lint/internal/model]
        platform:
          list-mode: lax
          files: ["${config-path}/internal/platform/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, *budget, *project, *schema, *model, &platform github.com/weavetab-lint/weavetab-lint/internal/platform]
        settings:
          list-mode: lax
          files: ["${config-path}/internal/settings/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, *budget, *project, *schema, *model, *platform, &settings github.com/weavetab-lint/weavetab-lint/internal/settings]
        tsextract:
          list-mode: lax
          files: ["${config-path}/tsextract/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, *budget, *project, *schema, *model, *platform, *settings, &tsextract github.com/weavetab-lint/weavetab-lint/tsextract]
        analyzers:
          list-mode: lax
          files: ["${config-path}/analyzers/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, *budget, *project, *schema, *model, *platform, *settings, *tsextract, &analyzers github.com/weavetab-lint/weavetab-lint/analyzers]
        rules:
          list-mode: lax
          files: ["${config-path}/rules/**", "!$test"]
          deny:
            - pkg: github.com/weavetab-lint/weavetab-lint/
            - pkg: os # rules read shared results, and do no I/O
            - pkg: net/http
          allow: [*text, *manifest, *budget, *project, *schema, *model, *platform, *settings, *analyzers, github.com/weavetab-lint/weavetab-lint/tsextract/shipped, &rules github.com/weavetab-lint/weavetab-lint/rules]
        engine:
          list-mode: lax
          files: ["${config-path}/internal/engine/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, *budget, *project, *schema, *model, *platform, *settings, *tsextract, *analyzers, *rules, &engine github.com/weavetab-lint/weavetab-lint/internal/engine]
        ui:
          list-mode: lax
          files: ["${config-path}/internal/ui/**", "!$test"]
          deny: *others
          allow: [*text, *manifest, *budget, *project, *schema, *model, *platform, *settings, *tsextract, *analyzers, *rules, *engine, &ui github.com/weavetab-lint/weavetab-lint/internal/ui]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/weavetab-lint/weavetab-lint

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
