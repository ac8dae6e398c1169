package reading

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"vie/formats/internal/text"
)

// MaxChoices is the most patterns that are told apart in one file.
const MaxChoices = 1 << 18

// ErrAllRead is what reading ends with once File.Each has been given every pattern.
var ErrAllRead = errors.New("every pattern has been read")

// Choose reads the picked one of some patterns, given a title for each. Of those in a file
// that is itself one of several, it is always the first. With File.Each it reads them all,
// each into a copy of f.
func (f *File) Choose(titles []string, read func(f *File, index int) error) error {
	if len(titles) < 2 {
		return read(f, 0)
	}
	f.Drop("its other patterns")
	if len(titles) >= MaxChoices {
		f.Warnf(Nowhere, "only its first %s are told apart", text.CountedInt(MaxChoices, "pattern"))
	}
	isNested := f.Choices != nil
	for i := 0; i < len(titles) && !isNested; i++ {
		f.Choices = append(f.Choices, text.OneLine(titles[i]))
	}
	switch {
	case f.Each != nil:
		return f.readEach(len(titles), read)
	case isNested:
		f.Warnf(Nowhere, "it holds %d patterns, and only the first is read", len(titles))
		return read(f, 0)
	case f.Options.Pick == 0:
		f.Warnf(Nowhere, "it holds %d patterns, and only the first is read; --pick 2 reads the second", len(titles))
		return read(f, 0)
	}
	if err := f.CheckPick(); err != nil {
		return err
	}
	return read(f, f.Options.Pick-1)
}

func (f *File) readEach(count int, read func(f *File, index int) error) error {
	for index := range count {
		one := *f
		one.Warnings, one.Dropped, one.Readings = slices.Clip(f.Warnings), slices.Clip(f.Dropped), slices.Clip(f.Readings)
		one.Pattern.Info.Comments = slices.Clip(f.Pattern.Info.Comments)
		err := cmp.Or(read(&one, index), f.Context.Err())
		if err == nil {
			err = f.Each(&one)
		}
		if err != nil && !errors.Is(err, ErrAllRead) {
			return err
		}
	}
	return ErrAllRead
}

// CheckPick fails if the options pick a pattern that the file lacks.
func (f *File) CheckPick() error {
	count := max(len(f.Choices), 1)
	if f.Options.Pick < 0 || f.Options.Pick > count {
		return f.Errorf(Nowhere, "it holds %s, so there is no pattern %d", text.CountedInt(count, "pattern"), f.Options.Pick)
	}
	return nil
}

// ChoosePart is Choose for patterns that follow one another in a whole text, from these
// offsets on. It narrows the text to the one that is read.
func (f *File) ChoosePart(starts []int, read func(*File) error) error {
	head := f.Text.Head
	ends := append(starts[1:len(starts):len(starts)], head.End())
	var titles []string
	for i, start := range starts {
		titles = append(titles, cmp.Or(TitleOf(head.From(start).Before(ends[i])), fmt.Sprint("pattern ", i+1)))
	}
	f.WholeText = head
	for line := range head.FilledLines() {
		f.MayShareTables = f.MayShareTables || OpensTable(line.Text)
	}
	return f.Choose(titles, func(f *File, index int) error {
		f.Text = f.Text.Part(starts[index], ends[index])
		return read(f)
	})
}

// TitleOf returns the name that a pattern's comments give it, or else its first line.
func TitleOf(part text.Block) string {
	var first []byte
	for line := range part.FilledLines() {
		for _, label := range []string{"#N ", "#B ", "!Name:", "#D Name:"} {
			name, found := text.CutWord(line.Text, label)
			if found {
				return text.Excerpt(name)
			}
		}
		hasWords := len(bytes.Trim(line.Text, "-=+ ")) > 0
		if first == nil && hasWords && !text.StartsWith(line.Text, "#CXRLE") {
			first = line.Text
		}
	}
	if text.IsComment(first) {
		_, first = text.SplitTag(first)
	}
	return text.Excerpt(bytes.TrimSpace(first))
}
