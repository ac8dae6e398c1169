package settings

import (
	"vie/editor/internal/store"
	"vie/formats/tables"
	"vie/sim/rule"
)

// A ruleReader remembers the last rule that it read, since the modal asks on every frame
// and a table has to be found and compiled.
type ruleReader struct {
	folder store.Folder
	finder *tables.Finder

	text   *string // nil before the first
	rule   rule.Rule
	suffix string
	err    error
}

func (r *ruleReader) read(text string) (rule.Rule, string, error) {
	if r.text == nil || *r.text != text {
		r.text = &text
		r.rule, r.suffix, r.err = r.folder.ParseRule(text, r.finder)
	}
	return r.rule, r.suffix, r.err
}
