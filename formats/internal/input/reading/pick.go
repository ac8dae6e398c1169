package reading

import (
	"bytes"
	"cmp"
	"fmt"

	"vie/formats/internal/text"
)

// MaxChoices is the most patterns that are told apart in one file.
const MaxChoices = 1 << 14

// Pick returns the index of the pattern to read, given a title for each. Of the
// patterns in a file that is itself one of an archive's, it is always the first.
func (f *File) Pick(titles []string) (int, error) {
	if len(titles) < 2 {
		return 0, nil
	}
	f.Drop("its other patterns")
	if f.Choices != nil {
		f.Warnf(Nowhere, "it holds %d patterns, and only the first is read", len(titles))
		return 0, nil
	}
	for _, title := range titles {
		f.Choices = append(f.Choices, text.OneLine(title))
	}
	if f.Options.Pick == 0 {
		f.Warnf(Nowhere, "it holds %d patterns, and only the first is read; --pick 2 reads the second", len(titles))
		return 0, nil
	}
	if err := f.CheckPick(); err != nil {
		return 0, err
	}
	return f.Options.Pick - 1, nil
}

// CheckPick fails if the options pick a pattern that the file lacks.
func (f *File) CheckPick() error {
	count := max(len(f.Choices), 1)
	if f.Options.Pick < 0 || f.Options.Pick > count {
		return f.Errorf(Nowhere, "it holds %s, so there is no pattern %d", text.CountedInt(count, "pattern"), f.Options.Pick)
	}
	return nil
}

// PickPart is Pick for patterns that follow one another in the text, from these
// offsets on. It narrows the text to the one that is picked. A text that is too long
// to hold is a program's output, and is left whole.
func (f *File) PickPart(starts []int) (int, error) {
	if len(starts) < 2 || !f.Text.IsWhole() {
		return 0, nil
	}
	head := f.Text.Head
	ends := append(starts[1:len(starts):len(starts)], head.End())
	var titles []string
	for i, start := range starts {
		titles = append(titles, cmp.Or(titleOf(head.From(start).Before(ends[i])), fmt.Sprint("pattern ", i+1)))
	}
	index, err := f.Pick(titles)
	f.Text, f.WholeText = f.Text.Part(starts[index], ends[index]), head
	return index, err
}

// titleOf returns the name that a pattern's comments give it, or else its first line.
func titleOf(part text.Block) string {
	var first []byte
	for line := range part.FilledLines() {
		for _, label := range []string{"#N ", "#B ", "!Name:", "#D Name:"} {
			name, found := text.CutWord(line.Text, label)
			if found {
				return text.Excerpt(name)
			}
		}
		if first == nil && !text.StartsWith(line.Text, "#CXRLE") {
			first = line.Text
		}
	}
	if text.IsComment(first) {
		_, first = text.SplitTag(first)
	}
	return text.Excerpt(bytes.TrimSpace(first))
}
