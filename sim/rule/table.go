package rule

import (
	"strings"

	"vie/sim/internal/ruledef/rulefile"
	"vie/sim/internal/ruledef/tree"
)

// A MissingError reports a name that is not a rule unless a table defines it. It
// wraps ErrUnsupported.
type MissingError struct{ Name string }

func (e *MissingError) Error() string {
	const missing = "no rule or table has that name"
	ant, err := parseAnt(strings.ToUpper(e.Name))
	if err == nil {
		return missing + " (the ant with those turns is " + ant.String() + ")"
	}
	return missing
}

func (e *MissingError) Unwrap() error { return ErrUnsupported }

// A TableError is a fault in a line of a table: it has a Line, from 1, and a Cause.
type TableError = rulefile.Error

// ErrTableTooLarge is wrapped by the error for a table that needs more memory.
var ErrTableTooLarge = tree.ErrTooLarge

// ParseTable compiles the text of a .rule file, or of an older .table or .tree file,
// within a memory limit in bytes. The rule has the name on its @RULE line, or else the
// given one. Tables with the same name and text are the same Rule.
func ParseTable(name, text string, memory int64) (Rule, error) {
	d, err := rulefile.Parse(name, text, memory)
	if err != nil {
		return Rule{}, err
	}
	return tableRule(d), nil
}

func tableRule(d *rulefile.Definition) Rule {
	r := Rule{family: Tabled, definition: d}
	for _, place := range d.Tree.Order {
		r.hood |= 1 << (8 - place)
	}
	r.hood &^= neighbourhood(centre)
	return r
}

// TableText returns the .rule file that defines r. It is empty if r is not a table, or
// is one that is built in, and that Golly has too.
func (r Rule) TableText() string {
	if r.family != Tabled {
		return ""
	}
	return r.definition.Text
}

// DecisionTree returns a table in the form that the engines run, or nil for any other
// rule. Its Next takes the states of a cell's 3×3 block in reading order.
func (r Rule) DecisionTree() *tree.Tree {
	if r.family != Tabled {
		return nil
	}
	return r.definition.Tree
}

// IsSymmetricTable reports whether r is a table that acts the same when each cell of a 3×3
// block is moved to the place that image gives for it.
func (r Rule) IsSymmetricTable(image [9]tree.Place) bool {
	return r.family == Tabled && r.definition.IsSymmetric(image)
}
