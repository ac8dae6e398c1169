package builtin

import (
	"context"
	"io"
	"slices"

	"vie/editor/internal/job"
	"vie/formats"
	"vie/sim"
	"vie/sim/lazy"
)

// CodeTag opens the part of a forum's post that holds a pattern.
const CodeTag = "[code]"

// FitsAPost reports whether the export is text that LifeViewer reads.
func (s ExportSettings) FitsAPost() bool {
	format, zipped, _ := formats.FormatOf(string(s.Path))
	return !zipped && (format == formats.RLE || format == formats.Plaintext)
}

func betweenCodeTags(text content) content {
	return func(ctx context.Context, share job.Share, w io.Writer) ([]string, error) {
		if _, err := io.WriteString(w, CodeTag+"\n"); err != nil {
			return nil, err
		}
		lost, err := text(ctx, share, w)
		if err == nil {
			_, err = io.WriteString(w, "[/code]\n")
		}
		return lost, err
	}
}

var codeTag = lazy.Regexp(`(?i)\[(/?code)`)

// withoutCodeTags breaks any tag that would end the post's own, and let the rest act as markup.
func withoutCodeTags(info sim.Info) sim.Info {
	broken := func(text string) string { return codeTag().ReplaceAllString(text, "[ $1") }
	info.Name, info.Author, info.Comments = broken(info.Name), broken(info.Author), slices.Clone(info.Comments)
	for i, comment := range info.Comments {
		info.Comments[i] = broken(comment)
	}
	return info
}
