package formats

import (
	"archive/zip"
	"path"

	"vie/formats/internal/input/archive"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/input/source"
)

// readArchive reads the pattern in a zip archive, or the one that is picked.
func readArchive(f *reading.File, input source.Input) error {
	files, err := archive.Open(input, source.HeldLimit(f.Options.Memory))
	if err != nil {
		return f.Errorf(reading.Nowhere, "%w", err)
	}
	f.Options.Tables = f.Options.Tables.InArchive(f.Options.Name, files)
	members := archive.Patterns(files, append(PatternExtensions(), ".l", ".pbm"), func(member *zip.File) bool { return holdsPattern(f, member) })
	if len(members) == 0 {
		return f.Errorf(reading.Nowhere, "no pattern found: the zip archive has no pattern file; vie runs no scripts")
	}
	var titles []string
	for _, member := range members {
		titles = append(titles, member.Name)
	}
	f.Drop("the zip archive")
	return f.Choose(titles, func(f *reading.File, index int) error { return readMember(f, members[index]) })
}

// holdsPattern tries a member whose name does not say. A large one is no note or index.
func holdsPattern(f *reading.File, member *zip.File) bool {
	const large = 256 << 10
	options := f.Options
	options.Pick = 0
	trial := reading.New(f.Context, options)
	return member.UncompressedSize64 > large || readMember(trial, member) == nil && trial.Finish() == nil
}

func readMember(f *reading.File, member *zip.File) error {
	f.Options.Name = path.Join(f.Options.Name, member.Name)
	content, err := archive.Unpack(member)
	if err != nil {
		return f.Errorf(reading.Nowhere, "%w", err)
	}
	defer func() { _ = content.Close() }()
	input, err := openInput(f, content)
	if err != nil {
		return err
	}
	return readFile(f, input)
}
