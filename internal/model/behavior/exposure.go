package behavior

// An Exposure is an argument that reaches a sink while it can still do harm there.
type Exposure struct {
	Sink Sink
	Use  *Use
	// Effect is what the use does with this one of its targets.
	Effect Effect
	// Argument is a dotted path of keys, which Trail.Argument turns into the root's name for it.
	Argument string
	// StoredBy, if set, is the root that was given the argument, and stored it for another to use.
	StoredBy *Root
	// Whole says that the argument is the entire target, or at least its beginning.
	Whole bool
	// Confined says that the code shows a wish to limit the argument: by a root folder, a fixed command
	// or a guard of this sink. Otherwise, taking any target may be the purpose of the tool.
	Confined bool
	// FixedName says that the argument chooses only the folder of a file, and not its name.
	FixedName bool
	// FixedType says that the code adds or tests the extension.
	FixedType bool
	// Passes is an example of what can get through, such as "../" or "$(".
	Passes string
	// Marginal says that the usual attacks are stopped, and only an unusual one gets through.
	Marginal bool
	// Undecided says that a guard may stop the harm, and that this was neither proved nor refuted.
	Undecided bool
	// Spliced is where the argument was first joined to other text, if it was. SplicedAside says that
	// this is outside the function of the sink.
	Spliced      Site
	SplicedAside bool
	// Taken is where it was read from the object of the arguments, if that is known.
	Taken Site
	// Respliced are the last places at which that text was joined to more.
	Respliced []Site
	Flaw      Flaw
	Guard     Site // the guard that has the flaw, or that is undecided
}

// A Sink is a use at which the choice of text matters.
type Sink uint8

// The sinks.
const (
	FilePath Sink = iota + 1
	ShellCommand
	RemoteCommand
	Program
	ProgramOption
	CommandWords // a command line that the code splits at its spaces
	HostCode
	ModuleName
	URLHost
	URLPath
	Navigation
	PageScript
	Pattern    // a regular expression
	Query      // a place inside a query
	WholeQuery // all of a statement, which may be the purpose of the tool
)

// A Flaw is what is wrong with a guard. Of two on one argument, the later in this list is kept.
type Flaw uint8

// The flaws.
const (
	Unguarded        Flaw = iota
	OtherValue            // it tests another argument
	Insufficient          // it stops some things, but not what matters at this sink
	Optional              // it runs only when a setting asks for it
	FirstWord             // it tells a query that only reads by how it begins
	DenyList              // it refuses some hosts, and leaves every other
	AddressOnly           // it refuses private addresses, to which a name or a redirect can still lead
	WholeURL              // a test of an address is given a URL, and never holds
	Unanchored            // a pattern of what is allowed need match only a part of the value
	Ignored               // the code goes on when the test fails
	Unresolved            // a prefix test of a path that may still hold ".."
	AfterResolving        // a search for ".." in a path from which resolving has removed it
	BarePrefix            // a prefix or suffix test without a separator
	EscapesEscapable      // quotes get a backslash, and backslashes do not
	StrippedOnce          // removing "../" can make another
	BeforeDecoding        // it sees the text while that is still encoded
	Swallowed             // its denial is thrown, and caught
	SwallowedLink         // the same, for the test of where a symbolic link leads
	Unawaited             // its promise is tested, and not its answer
)

// IsInGuard reports whether the repair is to change the guard, and not to add one.
func (f Flaw) IsInGuard() bool { return f >= WholeURL }
