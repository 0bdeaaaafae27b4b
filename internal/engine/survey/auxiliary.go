package survey

import (
	"path/filepath"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
)

// WithoutAuxiliaries drops each library whose every definition has been checked as a part of some server:
// one has a definition of that name, and one has loaded its file.
func WithoutAuxiliaries(jobs []*Job) []*Job {
	served, loaded := map[string]bool{}, map[string]bool{}
	for _, j := range jobs {
		if j.Result.Offers.IsAuxiliary {
			continue
		}
		for _, offer := range j.Result.Offers.All {
			served[offer.Name] = true
		}
		for _, name := range j.Result.Offers.Files {
			loaded[filepath.Join(j.Root, name)] = true
		}
	}
	return slices.DeleteFunc(jobs, func(j *Job) bool {
		offers := j.Result.Offers
		return j.Err == nil && !j.isMember && offers.IsAuxiliary && len(offers.All) > 0 && !slices.ContainsFunc(offers.All, func(offer lint.Offer) bool {
			return !served[offer.Name] || !loaded[filepath.Join(j.Root, offer.File)]
		})
	})
}
