#!/usr/bin/env bash
# The lint step of action.yml: annotations, a job summary and a SARIF report.
set -euo pipefail

arguments=()

# switch NAME VALUE. A misspelt "true" must not quietly weaken the check.
switch() {
  case $2 in
    true) arguments+=("--$1") ;;
    false | "") ;;
    *)
      echo "::error::the input \"$1\" must be true or false"
      exit 2
      ;;
  esac
}

switch strict "$LINT_STRICT"
switch publish "$LINT_PUBLISH"
switch no-config "$LINT_NO_CONFIG"
[[ -z $LINT_HOST ]] || arguments+=("--host=$LINT_HOST")
[[ -z $LINT_BASELINE ]] || arguments+=("--baseline=$LINT_BASELINE")
[[ -z $LINT_POLICY ]] || arguments+=("--policy=$LINT_POLICY")
arguments+=(--)
[[ -z $LINT_DIFF_FROM ]] || arguments+=("$LINT_DIFF_FROM")
while read -r path; do
  [[ -z $path ]] || arguments+=("$path")
done <<<"${LINT_PATHS//$'\r'/}"

linter=$RUNNER_TEMP/weavetab-lint/weavetab-lint
sarif=$(mktemp -d "$RUNNER_TEMP/report.XXXXXX")/findings.sarif

status=0
if [[ -n $LINT_DIFF_FROM ]]; then
  "$linter" diff "${arguments[@]}" || status=$?
else
  "$linter" --format=github --sarif="$sarif" "${arguments[@]}" || status=$?
fi

echo "status=$status" >>"$GITHUB_OUTPUT"
# The upload of a run that broke would close the alerts that it never got to.
if ((status <= 1)) && [[ -f $sarif ]]; then
  echo "sarif-file=$sarif" >>"$GITHUB_OUTPUT"
fi
exit "$status"
