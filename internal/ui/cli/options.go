package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
)

// addOptionFlags adds the flags that change what is found.
func addOptionFlags(cmd *cobra.Command, options *analyzers.Options) {
	addHostFlag(cmd, options)
	cmd.Flags().BoolVar(&options.Publish, "publish", false, "judge what npm would pack, the build included")
	cmd.Flags().BoolVar(&options.NoConfig, "no-config", false, "disregard weavetab-lint.json, suppression comments and the baseline")
}

func addHostFlag(cmd *cobra.Command, options *analyzers.Options) {
	var versions []string
	for _, release := range host.All() {
		versions = append(versions, release.Version)
	}
	addChoice(cmd, "host", "judge by this Weavetab `VERSION` alone, not by all that the package admits",
		&choice{
			words:   versions,
			accepts: func(version string) bool { return host.Find(version) != nil },
			take:    func(version string) { options.Host = version },
		})
}

func addClientFlag(cmd *cobra.Command, options *analyzers.Options) {
	profiles := client.Profiles()
	addChoice(cmd, "client", "also judge schemas by this `PROFILE` (repeatable): "+strings.Join(profiles, ", "),
		&choice{words: profiles, take: func(profile string) { options.Clients = append(options.Clients, profile) }})
}

// A choice is the value of a flag that takes one of a few words.
type choice struct {
	words   []string
	accepts func(string) bool // nil if only the words will do
	take    func(string)
	initial string // for the help
}

func addChoice(cmd *cobra.Command, name, usage string, c *choice) {
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.words, cobra.ShellCompDirectiveNoFileComp)) // the flag exists, and is new
}

func (c *choice) String() string { return c.initial }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.words, word) && (c.accepts == nil || !c.accepts(word)) {
		return fmt.Errorf("choose one of %s", strings.Join(c.words, ", "))
	}
	c.take(word)
	return nil
}
