package library

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"vie/sim/identify"
	"vie/sim/rule"
)

// readHead fills in e from the lines of its file that come before the cells. Rules
// that have been parsed already are in rules.
func (e *Entry) readHead(files fs.FS, rules map[string]rule.Rule) error {
	text, err := fs.ReadFile(files, e.member)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(text)) {
		tag, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch tag {
		case "#N":
			e.Name = rest
		case "#O":
			e.Discoverer = rest
		case "#C":
			if err := e.readComment(rest); err != nil {
				return fmt.Errorf("%q: %w", rest, err)
			}
		case "x":
			_, e.ruleName, _ = strings.Cut(rest, "rule = ")
			if _, known := rules[e.ruleName]; !known {
				rules[e.ruleName], err = rule.Parse(e.ruleName)
			}
			e.Rule = rules[e.ruleName]
			return err
		}
	}
	return errors.New("there is no header line")
}

// readComment reads a fact, which is "key: value", or a line of the description.
func (e *Entry) readComment(comment string) (err error) {
	switch key, value, _ := strings.Cut(comment, ": "); key {
	case "aliases":
		e.Aliases = strings.Split(value, ", ")
	case "year":
		e.Year, err = strconv.Atoi(value)
	case "kind":
		e.Kind = identify.Kind(value)
	case "role":
		e.role = role(value)
	case "makes":
		e.makes = value
	case "population":
		e.Population, err = strconv.ParseInt(value, 10, 64)
	case "period":
		e.Period, err = strconv.ParseInt(value, 10, 64)
	case "drift":
		_, err = fmt.Sscanf(value, "%d,%d", &e.Drift.X, &e.Drift.Y)
	case "lifespan":
		e.Lifespan, err = strconv.ParseInt(value, 10, 64)
	case "leaves":
		e.leaves, err = strconv.ParseInt(value, 10, 64)
	case "apgcode":
		e.Apgcode = value
	case "fingerprint":
		e.fingerprint = value
	default:
		e.Description = strings.TrimSpace(e.Description + " " + comment)
	}
	return err
}
