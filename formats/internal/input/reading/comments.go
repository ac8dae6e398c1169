package reading

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"vie/formats/internal/input/source"
	"vie/formats/internal/pattern"
	"vie/formats/internal/text"
	"vie/sim/lazy"
	"vie/sim/rule"
)

// TaggedComment takes a line that starts with #, where #N is the name and #O the author.
func (f *File) TaggedComment(line []byte) {
	info := &f.Pattern.Info
	tag, rest := text.SplitTag(line)
	switch {
	case tag == 'N' && info.Name == "":
		info.Name = string(rest)
	case tag == 'O' && info.Author == "":
		info.Author = string(rest)
	case strings.IndexByte("\x00CDNO", tag) >= 0:
		f.Comment(rest)
	default:
		f.Comment(line[1:])
	}
}

// LabelledComment takes a comment that may start with "Name:" or "Author:".
func (f *File) LabelledComment(comment []byte) {
	info := &f.Pattern.Info
	name, isName := text.CutWord(bytes.TrimSpace(comment), "Name:")
	author, isAuthor := text.CutWord(bytes.TrimSpace(comment), "Author:")
	switch {
	case isName && info.Name == "":
		info.Name = string(name)
	case isAuthor && info.Author == "":
		info.Author = string(author)
	default:
		f.Comment(comment)
	}
}

// Comment takes one line of comment.
func (f *File) Comment(comment []byte) {
	info := &f.Pattern.Info
	f.commentBytes += len(comment)
	switch {
	case f.commentsFull:
	case len(info.Comments) == pattern.MaxListed || f.commentBytes > source.HeadBytes:
		f.commentsFull = true
		f.Warnf(Nowhere, "only the first %d lines of comments are kept", len(info.Comments))
		f.Drop("some of its comments")
	default:
		info.Comments = append(info.Comments, string(comment))
	}
}

var ruleRemark = lazy.Regexp(`(?i)^\s*rule\s*[:=]\s*(\S{1,200})`)

// warnOfRuleInComments speaks up where a pattern would run as Life against the
// word of its author.
func (f *File) warnOfRuleInComments() {
	for _, comment := range f.Pattern.Info.Comments {
		match := ruleRemark().FindStringSubmatch(comment)
		if match == nil {
			continue
		}
		named, err := rule.Parse(match[1])
		if err != nil || named != rule.Life() {
			f.Warnf(Nowhere, "a comment names the rule %q, but the pattern is read as Life; --rule sets another", match[1])
		}
		return
	}
}

// warnOfLostCharacters speaks up for a file that was not in UTF-8 or UTF-16.
func (f *File) warnOfLostCharacters() {
	info := f.Pattern.Info
	isDamaged := func(line string) bool { return strings.ContainsRune(line, utf8.RuneError) }
	if isDamaged(info.Name) || isDamaged(info.Author) || slices.ContainsFunc(info.Comments, isDamaged) {
		f.Warnf(Nowhere, "some characters of the comments are not UTF-8, and are lost; the cells are whole")
		f.Drop("some characters of its comments")
	}
}

// ListingEnd returns where the listing ends that holds an offset. If none does, all the rest
// of the text is the pattern's.
func (f *File) ListingEnd(at int) int {
	for _, listing := range f.Listings {
		if listing.Start <= at && at <= listing.End {
			return listing.End
		}
	}
	return math.MaxInt
}
