name: deltadoc
description: Build a reference and diff site, or review what a pull request changes in a package or API.

inputs:
  config:
    description: The site's config.
    default: deltadoc.yaml
  output:
    description: The folder that the site is written to.
    default: public
  old:
    description: The old release. With old and new, the action reviews them and builds no site.
  new:
    description: The new release.
  fail-on:
    description: What fails a review, separated by commas (breaking, caution, flags). Empty for nothing.
    default: breaking
  uses:
    description: Stack exports and program folders to narrow a review to, one per line.
  accept:
    description: A file of intended changes, which pass the review.
  comment:
    description: Whether to keep the review in a comment on the pull request. Needs permission to write pull requests.
    default: "false"
  token:
    description: The token for that comment.
    default: ${{ github.token }}

outputs:
  summary:
    description: The path of a review's Markdown summary.
    value: ${{ steps.review.outputs.summary }}

# Inputs reach the scripts as environment variables, never as script text.
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Install deltadoc
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        CGO_ENABLED=0 GOWORK=off GOBIN="$RUNNER_TEMP/deltadoc/bin" go install -trimpath -buildvcs=false ./cmd/deltadoc
        echo "$RUNNER_TEMP/deltadoc/bin" >> "$GITHUB_PATH"

    # The previous site says which releases must not go missing.
    - if: inputs.old == '' && inputs.new == ''
      uses: actions/cache@v5
      with:
        path: |
          ${{ runner.temp }}/deltadoc/cache
          ${{ inputs.output }}
        key: deltadoc-${{ inputs.config }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: deltadoc-${{ inputs.config }}-

    - name: Build the site
      if: inputs.old == '' && inputs.new == ''
      shell: bash
      env:
        CONFIG: ${{ inputs.config }}
        OUTPUT: ${{ inputs.output }}
      run: DELTADOC_CACHE="$RUNNER_TEMP/deltadoc/cache" deltadoc build --config "$CONFIG" --output "$OUTPUT"

    - name: Review
      id: review
      if: inputs.old != '' || inputs.new != ''
      shell: bash
      env:
        OLD: ${{ inputs.old }}
        NEW: ${{ inputs.new }}
        FAIL_ON: ${{ inputs.fail-on }}
        USES: ${{ inputs.uses }}
        ACCEPT: ${{ inputs.accept }}
      run: |
        summary="$(mktemp -d "$RUNNER_TEMP/deltadoc/review.XXXXXX")/summary.md"
        options=(--format markdown --output "$summary")
        if [ -n "$FAIL_ON" ]; then options+=(--fail-on "${FAIL_ON// /}"); fi
        if [ -n "$ACCEPT" ]; then options+=(--accept "$ACCEPT"); fi
        while read -r path; do
          if [ -n "$path" ]; then options+=(--uses "$path"); fi
        done <<< "$USES"
        status=0
        deltadoc diff "${options[@]}" -- "$OLD" "$NEW" || status=$?
        if [ -f "$summary" ]; then
          cat "$summary" >> "$GITHUB_STEP_SUMMARY"
          echo "summary=$summary" >> "$GITHUB_OUTPUT"
        fi
        echo "status=$status" >> "$GITHUB_OUTPUT"

    - name: Comment
      if: inputs.comment == 'true' && steps.review.outputs.summary != '' && github.event.pull_request.number != ''
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        PULL: ${{ github.event.pull_request.number }}
        SUMMARY: ${{ steps.review.outputs.summary }}
      run: |
        marker="<!-- deltadoc $GITHUB_JOB -->"
        { echo "$marker"; cat "$SUMMARY"; } > "$SUMMARY.comment"
        issues="repos/$GITHUB_REPOSITORY/issues"
        post() {
          earlier="$(gh api --paginate "$issues/$PULL/comments" \
            --jq ".[] | select(.user.type == \"Bot\" and (.body | startswith(\"$marker\"))) | .id")" || return
          if [ -n "$earlier" ]; then
            gh api --silent --method PATCH "$issues/comments/${earlier##*$'\n'}" --field "body=@$SUMMARY.comment"
          else
            gh api --silent "$issues/$PULL/comments" --field "body=@$SUMMARY.comment"
          fi
        }
        # The token of a pull request from a fork cannot write, which must not decide the check.
        post || echo "::warning::The review could not be posted as a comment. It is in the job summary."

    - name: Apply the gate
      if: inputs.old != '' || inputs.new != ''
      shell: bash
      env:
        STATUS: ${{ steps.review.outputs.status }}
      run: exit "$STATUS"
