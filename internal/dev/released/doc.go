// Package released tests that what users wrote for a released version still works: baselines,
// weavetab-lint.json and suppression comments.
//
// The first release wrote testdata/baseline.json. Neither it nor the packages that it describes are ever
// edited: users cannot be asked to edit theirs.
package released
