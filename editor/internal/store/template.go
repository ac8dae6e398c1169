package store

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/solve"
)

// maxTemplateBytes has room for the largest template that the editor writes.
const maxTemplateBytes = 1 << 20

// A TemplateError is what a reader of patterns returns for a template: a picture that has
// unknown cells. So none is taken for a board, except by a caller that knows what to do with it.
type TemplateError struct {
	Name     string
	Template solve.Template
}

func (e TemplateError) Error() string {
	return e.Name + " is a template, with ? for its unknown cells; open it in the editor, or give it to vie solve"
}

// Opened returns the template in the middle of an empty world. It has no Path, so that no board is
// saved over it.
func (e TemplateError) Opened(empty sim.World) (Opened, error) {
	box := e.Template.Box
	template, err := e.Template.MovedTo(board.Centred(box.Width(), box.Height()).Min)
	if err == nil {
		err = template.CheckFit(empty)
	}
	if err != nil {
		return Opened{}, cause(e.Name, err)
	}
	return Opened{Pattern: formats.Pattern{World: empty}, Stem: Stem(e.Name), Template: &template}, nil
}

// Decode is formats.Decode for text that may also be a template. For one, it fails with a
// TemplateError.
func Decode(ctx context.Context, r io.Reader, o formats.Options) (formats.Pattern, formats.Report, error) {
	head, err := io.ReadAll(io.LimitReader(r, maxTemplateBytes))
	if err != nil {
		return formats.Pattern{}, formats.Report{}, cause(o.Name, err)
	}
	if len(head) == maxTemplateBytes || !solve.IsTemplate(asText(head)) {
		return formats.Decode(ctx, io.MultiReader(bytes.NewReader(head), r), o)
	}
	template, err := solve.ParseTemplate(asText(head))
	if err != nil {
		return formats.Pattern{}, formats.Report{}, cause(o.Name, err)
	}
	return formats.Pattern{}, formats.Report{}, TemplateError{o.Name, template}
}

// TemplateSuffix ends the name under which KeepTemplate keeps a template.
const TemplateSuffix = ".template.txt"

// KeepTemplate keeps a template in the Recovery, as a version of a file that is named after its
// board. It takes the place of the last one with the same id.
func (f Folder) KeepTemplate(id uint64, boardName string, t solve.Template) error {
	folder := filepath.Join(f.Recovery.Folder, versionsFolder, fmt.Sprintf("template-%x", id))
	known, _ := f.namesOf(boardName + TemplateSuffix)
	earlier, picture := versionsIn(folder), t.String()
	if err := f.addVersion(folder, known, strings.NewReader(picture)); err != nil {
		return WithoutPath(err)
	}
	for _, v := range earlier {
		_ = v.Discard() // one too many does no harm
	}
	f.Recovery.pruneVersions(int64(len(picture)))
	return nil
}

// asText heeds a byte order mark.
func asText(content []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // what is damaged becomes U+FFFD
	return string(text)
}
