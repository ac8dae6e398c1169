package export

import (
	"context"
	"strings"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/job"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/formats"
)

const (
	sampleRows  = 6
	sampleBytes = 2048
	sampleWidth = 62
)

// The sample shows the first lines of the output. A job writes the whole of it to find
// them, since only then is it known what the format loses.
type sample struct {
	*widget.Display
	kit    panel.Kit
	latest job.Latest[string, trial]
}

type trial struct {
	head string
	lost []string
	err  error
}

func newSample(kit panel.Kit) *sample {
	return &sample{Display: widget.NewDisplay(kit.Theme, "Output", sampleRows), kit: kit}
}

func (s *sample) refresh(settings builtin.ExportSettings, frame workspace.TabFrame) {
	format, _, _ := formats.FormatOf(string(settings.Path))
	settings.Path = argument.Path(format) // the rest of the name makes no difference
	selection, _ := frame.Selection()
	s.latest.Want(s.kit.Jobs, settings.String(), 0, func(ctx context.Context) trial {
		var output head
		if settings.Code {
			output = head(builtin.CodeTag + "\n")
		}
		pattern := settings.Pattern(formats.Pattern{World: frame.World, Info: frame.Info, Speed: frame.Speed}, selection.Area)
		lost, err := formats.Encode(ctx, &output, pattern, format, 0)
		return trial{string(output), lost, err}
	})
	result, known := s.latest.Answer()
	if !known {
		return // the last lines stay, so that they do not blink at each key
	}
	s.Lines = nil
	for line := range strings.Lines(result.head) {
		s.Lines = append(s.Lines, widget.Styled(s.kit.Theme.Faint, widget.Shorten(strings.TrimRight(line, "\n"), sampleWidth)))
	}
}

// warning says what the format would lose, or why it cannot be written.
func (s *sample) warning() string {
	result, _ := s.latest.Answer()
	if result.err != nil {
		return words.Sentence(result.err.Error())
	}
	return words.Sentence(strings.Join(result.lost, "; "))
}

// A head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), sampleBytes-len(*h))]...)
	return len(p), nil
}
