package npm

import "github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"

// A Dependency is one entry in one of package.json's dependency lists.
type Dependency struct {
	Section string // such as "peerDependencies"
	Range   *jsontree.Value
}

// Dependencies returns the entries for a package: in dependencies, then peer, then dev.
func Dependencies(packageJSON *jsontree.Value, name string) []Dependency {
	var found []Dependency
	for _, section := range []string{"dependencies", "peerDependencies", "devDependencies"} {
		if value := packageJSON.Get(section, name); value != nil {
			found = append(found, Dependency{section, value})
		}
	}
	return found
}
