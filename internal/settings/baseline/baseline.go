// Package baseline records the findings that a project has today, so that only new ones fail.
package baseline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// version changes with the meaning of a fingerprint.
const version = 1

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

func keyOf(found *finding.Finding, name Namer) key {
	return key{File: name(found.File), Rule: found.Rule, Fingerprint: found.Fingerprint()}
}

// Of returns the baseline that accepts exactly these findings, as far as any can.
func Of(findings []finding.Finding, name Namer) Baseline {
	b := Baseline{}
	for i := range findings {
		if !findings[i].StandsForOthers {
			b[keyOf(&findings[i], name)]++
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
	if saved.Version != version {
		return nil, fmt.Errorf("its format version is %d, and this weavetab-lint reads version %d", saved.Version, version)
	}
	b := Baseline{}
	for _, e := range saved.Findings {
		b[e.key] += e.Count
	}
	return b, nil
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
	return append(data, '\n')
}

// New returns the findings that the baseline does not accept.
func (b Baseline) New(findings []finding.Finding, name Namer) []finding.Finding {
	left := maps.Clone(b)
	var fresh []finding.Finding
	for i := range findings {
		if k := keyOf(&findings[i], name); left[k] > 0 && !findings[i].StandsForOthers {
			left[k]--
		} else {
			fresh = append(fresh, findings[i])
		}
	}
	return fresh
}
