package reading

import (
	"bytes"
	"strings"

	"vie/formats/internal/text"
	"vie/sim/lazy"
	"vie/sim/rule"
)

var (
	ruleHeading = lazy.Regexp(`(?i)^(?:#r\s+(\S*/\S*)|[#/\s]*rules?\s*[:=]\s*"?([^\s"]+)"?|(b\d*/s\d*))$`)
	// Rules as a list has them beside other words, where 2/4 is a speed and p2 a period.
	ruleWord  = lazy.Regexp(`(?i)^(?:b[\w-]*[/_]s|b\d[\w-]*s\d*|b\d*s$|s[\w-]*[/_]b|[rg]\d+[,a-z]|map\S{6}|\d*/\d*/\d+$|\w*life)`)
	wrongRule = lazy.Regexp(`(?i)^b\d[\w-]*/s`)
)

// RuleHeading returns the rule of a line that gives nothing else, such as "Rule: B36/S23".
func RuleHeading(line text.Line) (spelled text.Line, found bool) {
	if len(line.Text) > maxRuleText {
		return text.Line{}, false
	}
	match := ruleHeading().FindSubmatch(line.Text)
	if match == nil {
		return text.Line{}, false
	}
	spelled = text.Line{At: line.At, Text: bytes.Join(match[1:], nil)}
	return spelled, isRule(string(spelled.Text)) || wrongRule().Match(spelled.Text)
}

// Heading takes a line that gives the rule, the name or the author, such as "Name: Acorn".
func (f *File) Heading(line text.Line) (isHeading bool, err error) {
	if spelled, found := RuleHeading(line); found {
		return true, f.SetRule(spelled)
	}
	isHeading = text.StartsWith(line.Text, "Name:") || text.StartsWith(line.Text, "Author:")
	if isHeading {
		f.LabelledComment(line.Text)
	}
	return isHeading, nil
}

// warnOfRuleInProse speaks up where a pattern runs as Life, and a title above it says otherwise.
func (f *File) warnOfRuleInProse() {
	named := RuleBeside(f.skipped, Nowhere).Text
	if r, err := rule.Parse(string(named)); named != nil && (err != nil || r != rule.Life()) {
		f.Warnf(Nowhere, "the skipped text names the rule %q, but the pattern is read as Life; --rule sets another", named)
	}
}

func isRule(word string) bool {
	name, _ := rule.Split(word)
	_, err := rule.Parse(name)
	return err == nil
}

// RuleBeside returns the rule among the words that share a line of a list with a pattern.
func RuleBeside(words []byte, at int) text.Line {
	isSpace := func(r rune) bool { return strings.ContainsRune(" \t;|\"'()[]=", r) }
	for word := range strings.FieldsFuncSeq(string(text.Start(words)), isSpace) {
		// A rule may have commas of its own, so the longest run of fields comes first.
		const mostFields = 24
		fields := strings.Split(strings.Trim(word, ",/"), ",")
		if strings.Count(word, "/") == 2 {
			fields = strings.Split(strings.Trim(word, ","), ",") // as /2/3
		}
		for from := range fields {
			for to := min(len(fields), from+mostFields); to > from; to-- {
				spelled := strings.Join(fields[from:to], ",")
				if !ruleWord().MatchString(spelled) {
					continue
				}
				_, grid := rule.Split(spelled)
				if _, err := rule.ParseGrid(grid); err == nil && isRule(spelled) || to == from+1 && wrongRule().MatchString(spelled) {
					return text.Line{At: at, Text: []byte(spelled)}
				}
			}
		}
	}
	return text.Line{}
}
