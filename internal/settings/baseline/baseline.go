// Package baseline records the findings that a project has today, so that only new ones fail.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

// version changes with the meaning of a fingerprint.
const version = 1

var errVersion = errors.New("this weavetab-lint reads version 1")

// A Baseline counts accepted findings. No line number is part of it, so lines may move.
type Baseline map[key]int

type key struct {
	File        string `json:"file"`
	Rule        string `json:"rule"`
	Fingerprint string `json:"fingerprint"`
}

type document struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

type entry struct {
	key
	Count int `json:"count"`
}

// A Namer gives a finding's file the name that it has in the baseline, which must not depend on the
// working directory.
type Namer func(file string) string

func keyOf(rule string, e finding.Entry, name Namer) key {
	// By way of runes, a byte that is not UTF-8 becomes what JSON makes of it.
	return key{File: string([]rune(name(e.File))), Rule: rule, Fingerprint: e.Fingerprint}
}

// sharesOf returns what a baseline must hold to accept a finding.
func sharesOf(found *finding.Finding) []finding.Share {
	if len(found.Shares) == 0 {
		return []finding.Share{{Fingerprint: found.Fingerprint()}}
	}
	return found.Shares
}

// Of returns the baseline that accepts exactly these findings, as far as any can.
func Of(findings []finding.Finding, name Namer) Baseline {
	b := Baseline{}
	for i := range findings {
		if found := &findings[i]; !found.StandsForOthers {
			for _, share := range sharesOf(found) {
				b[keyOf(found.Rule, finding.Entry{File: found.File, Fingerprint: share.Fingerprint}, name)]++
			}
		}
	}
	return b
}

// Decode reads what Encode wrote.
func Decode(text string) (Baseline, error) {
	var saved document
	if err := json.Unmarshal([]byte(text), &saved); err != nil {
		return nil, fmt.Errorf("it is not a baseline: %w", err)
	}
	if saved.Version == 0 {
		return nil, errors.New("it is not a baseline")
	}
	if saved.Version != version {
		return nil, fmt.Errorf("its format version is %d, and %w", saved.Version, errVersion)
	}
	b := Baseline{}
	for _, e := range saved.Findings {
		b[e.key] += e.Count
	}
	return b, nil
}

// hasOnlyEntries tells a baseline from other JSON with a version and findings, such as a report.
func hasOnlyEntries(text string) bool {
	var saved document
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(&saved) == nil && saved.Findings != nil &&
		!slices.ContainsFunc(saved.Findings, func(e entry) bool { return e.Fingerprint == "" })
}

// Add makes b accept all that another baseline does.
func (b Baseline) Add(other Baseline) {
	for k, count := range other {
		b[k] = max(b[k], count)
	}
}

// Forget drops the entries of some files.
func (b Baseline) Forget(isStale func(file string) bool) {
	maps.DeleteFunc(b, func(k key, _ int) bool { return isStale(k.File) })
}

// Encode returns sorted JSON, so that the file changes only where the findings do.
func (b Baseline) Encode() []byte {
	saved := document{Version: version, Findings: []entry{}}
	for k, count := range b {
		saved.Findings = append(saved.Findings, entry{k, count})
	}
	slices.SortFunc(saved.Findings, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	data, _ := json.MarshalIndent(saved, "", "  ") // strings and integers always encode
	return []byte(plain.JSON(string(data) + "\n"))
}

// New returns the findings that the baseline does not accept.
func (b Baseline) New(findings []finding.Finding, name Namer) []finding.Finding {
	left := maps.Clone(b)
	var fresh []finding.Finding
	for i := range findings {
		found := &findings[i]
		isNew := found.StandsForOthers
		for _, share := range sharesOf(found) {
			own := keyOf(found.Rule, finding.Entry{File: found.File, Fingerprint: share.Fingerprint}, name)
			// One finding of an earlier release may have become several.
			wasRecorded := func(e finding.Entry) bool {
				return keyOf(found.Rule, e, name) != own && b[keyOf(found.Rule, e, name)] > 0
			}
			isNew = isNew || left[own] <= 0 && !slices.ContainsFunc(share.Formerly, wasRecorded)
			left[own]--
		}
		if isNew {
			fresh = append(fresh, *found)
		}
	}
	return fresh
}
