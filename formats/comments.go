package formats

import (
	"bufio"
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"vie/sim"
	"vie/sim/rule"
)

// maxListed is the most comments, ants or samples in a file. Each takes far more
// memory than text, so the limit on the input does not bound them.
const maxListed = 1 << 20

// oneLine makes text safe to show on a terminal and to write as one line of a file.
func oneLine(text string) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		switch r = visible(r); {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, text), " ")
}

func safeInfo(info sim.Info) sim.Info {
	safe := sim.Info{Name: strings.TrimSpace(oneLine(info.Name)), Author: strings.TrimSpace(oneLine(info.Author))}
	for _, comment := range info.Comments {
		safe.Comments = append(safe.Comments, oneLine(comment))
	}
	return safe
}

func isComment(line []byte) bool { return len(line) > 0 && (line[0] == '#' || line[0] == '!') }

// splitTag returns the letter after a line's # in upper case, and what follows
// it. The letter is 0 where it is the start of a word.
func splitTag(line []byte) (tag byte, rest []byte) {
	rest = line[1:]
	if len(rest) > 0 && 'a' <= rest[0]|0x20 && rest[0]|0x20 <= 'z' && (len(rest) == 1 || isSpace(rest[1])) {
		return rest[0] &^ 0x20, rest[min(2, len(rest)):]
	}
	return 0, bytes.TrimPrefix(rest, []byte(" "))
}

// tagged takes a # line of RLE or macrocell.
func (d *decoder) tagged(line []byte) {
	info := &d.pattern.Info
	switch tag, rest := splitTag(line); {
	case tag == 'N' && info.Name == "":
		info.Name = string(rest)
	case tag == 'O' && info.Author == "":
		info.Author = string(rest)
	case strings.IndexByte("\x00CDNO", tag) >= 0:
		d.comment(rest)
	default:
		d.comment(line[1:])
	}
}

// labelled takes a comment of a format that has no tags for the name and author.
func (d *decoder) labelled(text []byte) {
	info := &d.pattern.Info
	if name, found := cutWord(bytes.TrimSpace(text), "Name:"); found && info.Name == "" {
		info.Name = string(name)
	} else if author, found := cutWord(bytes.TrimSpace(text), "Author:"); found && info.Author == "" {
		info.Author = string(author)
	} else {
		d.comment(text)
	}
}

func (d *decoder) comment(text []byte) {
	info := &d.pattern.Info
	if len(info.Comments) < maxListed {
		if info.Comments = append(info.Comments, string(text)); len(info.Comments) == maxListed {
			d.warnf(nowhere, "only the first %d lines of comments are kept", maxListed)
		}
	}
}

var ruleRemark = regexp.MustCompile(`(?i)^\s*rule\s*[:=]\s*(\S{1,200})`)

// warnOfRuleInComments speaks up where a pattern would run as Life against the
// word of its author.
func (d *decoder) warnOfRuleInComments() {
	for _, comment := range d.pattern.Info.Comments {
		if m := ruleRemark.FindStringSubmatch(comment); m != nil {
			if r, err := rule.Parse(m[1]); err != nil || r != rule.Life() {
				d.warnf(nowhere, "a comment names the rule %q, but the pattern is read as Life; --rule sets another", m[1])
			}
			return
		}
	}
}

// writeInfo writes the name, author and comments, each line after its prefix.
func writeInfo(out *bufio.Writer, info sim.Info, name, author, comment string) {
	// Golly breaks a line of over 20,000 bytes, and reads the rest as cells.
	const longest = 4000
	write := func(prefix, text string) {
		for rest := []rune(text); ; prefix = comment {
			n := min(len(rest), longest)
			put(out, strings.TrimRight(prefix+string(rest[:n]), " "), "\n")
			if rest = rest[n:]; len(rest) == 0 {
				return
			}
		}
	}
	if info.Name != "" {
		write(name, info.Name)
	}
	if info.Author != "" {
		write(author, info.Author)
	}
	for _, text := range info.Comments {
		write(comment, text)
	}
}
