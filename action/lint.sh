#!/usr/bin/env bash
# The lint step of action.yml: annotations, a job summary and a SARIF report.
set -euo pipefail

arguments=()

refuse() {
  echo "::error::$1"
  echo status=2 >>"$GITHUB_OUTPUT"
  exit 2
}

# switch NAME VALUE. A misspelt "true" must not quietly weaken the check.
switch() {
  case $2 in
    true) arguments+=("--$1") ;;
    false | "") ;;
    *) refuse "the input \"$1\" must be true or false" ;;
  esac
}

if [[ -n $LINT_DIFF_FROM && (-n $LINT_BASELINE$LINT_POLICY || $LINT_PUBLISH == true || $LINT_NO_CONFIG == true) ]]; then
  refuse '"diff-from" goes only with "strict" and "host"; use the action a second time for the lint'
fi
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
  changes=$("$linter" diff "${arguments[@]}") || status=$?
  printf '%s\n' "$changes"
  if [[ -n $changes ]]; then
    # Indented, it is a code block that no text of the package can end. GitHub drops a summary above 1 MiB.
    printf '### weavetab-lint diff\n\n    %s\n' "$(sed '2,$s/^/    /' <<<"${changes:0:100000}")" >>"$GITHUB_STEP_SUMMARY"
  fi
else
  "$linter" --format=github --sarif="$sarif" "${arguments[@]}" || status=$?
fi

echo "status=$status" >>"$GITHUB_OUTPUT"
# The upload of a run that broke would close the alerts that it never got to.
if ((status <= 1)) && [[ -f $sarif ]]; then
  echo "sarif-file=$sarif" >>"$GITHUB_OUTPUT"
fi
exit "$status"
