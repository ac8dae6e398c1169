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

// A ruleParser parses each rule once, since that takes a moment and most entries
// share one.
type ruleParser map[string]rule.Rule

func (known ruleParser) parse(name string) (rule.Rule, error) {
	r, found := known[name]
	if found {
		return r, nil
	}
	r, err := rule.Parse(name)
	if err == nil {
		known[name] = r
	}
	return r, err
}

// readHead fills in e from the lines of its file that come before the cells.
func (e *Entry) readHead(files fs.FS, rules ruleParser) error {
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
			if _, err := fmt.Sscanf(rest, "= %d, y = %d, rule = %s", &e.Width, &e.Height, &e.ruleName); err != nil {
				return fmt.Errorf("the header: %w", err)
			}
			e.Rule, err = rules.parse(e.ruleName)
			return err
		}
	}
	return errors.New("there is no header line")
}

// readComment reads a fact, which is "key: value", or a line of the description.
func (e *Entry) readComment(comment string) (err error) {
	key, value, _ := strings.Cut(comment, ": ")
	switch key {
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
	case "input":
		e.Conduit.Input = value
	case "output":
		e.Conduit.Outputs = strings.Split(value, ", ")
	case "delay":
		e.Conduit.Delay, err = strconv.ParseInt(value, 10, 64)
	case "repeat":
		e.Conduit.RepeatTime, err = strconv.ParseInt(value, 10, 64)
	case "divides":
		e.Conduit.Divides, err = strconv.ParseInt(value, 10, 64)
	case "spare":
		e.Conduit.spareGliders, err = strconv.Atoi(value)
	case "turn":
		e.Conduit.turn = value
	case "offset":
		_, err = fmt.Sscanf(value, "%d,%d", &e.Conduit.offset.X, &e.Conduit.offset.Y)
	default:
		e.Description = strings.TrimSpace(e.Description + " " + comment)
	}
	return err
}
