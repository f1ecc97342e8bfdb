package host

// A Trimmer is a [Host] whose settings can keep tools and skills out of its
// requests, which is what `rtk budget --apply` does. No method changes a file.
type Trimmer interface {
	// Offers says which of the unused groups can be set aside. It leaves out what the
	// agent needs, what it has no setting for, and what its settings already keep out.
	Offers(Setup, Usage) ([]Offer, error)
	// SetAside plans the offers that were chosen, of which there is at least one.
	SetAside(Setup, []Offer) (Trim, error)
	// TakeOut returns a file's content without the entries that SetAside added to it,
	// or nil to remove the file. An entry that the user has changed since is theirs, and stays.
	TakeOut(content []byte, added []Entry) ([]byte, error)
}

// A GroupKind says what a [Group] holds.
type GroupKind string

// The kinds of group.
const (
	Tools  GroupKind = "tools"
	Skills GroupKind = "skills"
)

// A Group is what one setting turns off: a toolset, a lone tool or a skill.
type Group struct {
	Kind    GroupKind `json:"kind"`
	Name    string    `json:"name"`
	Members []string  `json:"members"`     // its tools, or the skill itself
	Tokens  int64     `json:"per_request"` // what it takes in every request
}

// Usage divides what the agent's latest conversation was offered.
type Usage struct {
	Unused []Group // offered in enough conversations, and used in none
	Others []Group // used, too new, or spared by the user: no offer may take any of these with it
}

// An Offer is a group that can be set aside. Its Tokens are what that saves in every request.
type Offer struct {
	Group
	// Loses is a sentence on what the agent can no longer do. Offers with the same one are shown together.
	Loses string `json:"loses"`
	// Deferred says that the agent can still bring the group back by itself.
	Deferred bool `json:"deferred"`
}

// A Trim is a plan that sets groups aside. Undoing it restores the files that
// Added names, and keeps its other changes, such as the update of a plugin.
type Trim struct {
	Plan
	Added []Entry
	// Overhead is the tokens that it adds to every request, as for a tool that loads deferred ones.
	Overhead int64
}

// An Entry is something that a [Trim] adds to a file, and that was not there before.
// It is stored, and only the [Trimmer] reads more of it than File.
type Entry struct {
	File     string `json:"file"`
	Key      string `json:"key"` // the setting, such as permissions.deny
	Name     string `json:"name,omitempty"`
	Value    string `json:"value,omitempty"`
	Previous string `json:"previous,omitempty"` // what Value replaced
	// Made names the lists and tables that had to be made for it, which go again once they are empty.
	Made []string `json:"made,omitempty"`
}
