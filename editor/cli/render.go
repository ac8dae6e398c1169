package cli

import (
	"errors"
	"io"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"vie/editor/internal/words"
	"vie/formats/picture"
	"vie/sim/board"
)

func renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "render SOURCE FILE",
		Short:   "Draw a pattern as a PNG, an SVG or an animated GIF",
		Long:    "Draw a pattern as a .png, an .svg or an animated .gif. An oscillator or a spaceship loops\nover its period, and a huge board is scaled down.\n\n" + sourceHelp,
		Example: "  vie render pulsar pulsar.gif\n  vie render gosper-glider-gun gun.png --cell-size 12 --theme light",

		Annotations: map[string]string{writesFile: "yes"},
	}
	source, flags := newSourceFlags(cmd), cmd.Flags()
	var o picture.Options
	var cellSize, frames int64
	flags.Var(countFlag(&cellSize, 1), "cell-size", "pixels for a cell (default to suit the pattern)")
	flags.Var(countFlag(&frames, 1), "frames", "frames of a GIF (default one period, else 100)")
	flags.Var(countFlag(&o.Step, 1), "step", "generations from one frame to the next")
	flags.Var(&parsed{kind: "TIME", parse: func(text string) (err error) { o.Delay, err = parseDelay(text); return err }},
		"delay", "how long each frame shows: 50ms, or 50 (default 100ms)")
	flags.Var(&parsed{kind: "NAME", parse: func(text string) error {
		o.Theme = text
		if text != "dark" && text != "light" {
			return errors.New("a picture is dark or light")
		}
		return nil
	}}, "theme", "dark or light (default dark)")
	flags.Var(regionFlag(&o.Region), "region", "the cells to show (default all)")
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		name, rest, err := source.split(args, 1, "a SOURCE and a FILE")
		if err != nil {
			return err
		}
		if !picture.Is(rest[0]) {
			return misused(rest[0] + ": a picture's name ends in .png, .svg or .gif")
		}
		opened, err := source.loadAndWarn(cmd, name)
		if err != nil {
			return err
		}
		bar := newProgress()
		defer bar.end()
		o.CellSize, o.Frames, o.Memory = int(min(cellSize, 1<<30)), int(min(frames, 1<<30)), source.options.Memory
		o.Progress = func(done, total int) { bar.show(float64(done)/float64(total), func() string { return "drawing" }) }
		return disk(cmd).Write(rest[0], func(w io.Writer) error { return picture.Write(cmd.Context(), w, rest[0], opened.Pattern, o) })
	})
	return cmd
}

func parseDelay(text string) (time.Duration, error) {
	_, err := strconv.Atoi(text)
	if err == nil {
		text += "ms"
	}
	delay, err := time.ParseDuration(text)
	if err != nil || delay <= 0 {
		return 0, errors.New("give a time above 0, such as 50ms")
	}
	return delay, nil
}

func regionFlag(region **board.Rect) *parsed {
	return &parsed{kind: "X,Y,WxH", parse: func(text string) error {
		r, err := words.ParseRegion(text)
		*region = &r
		return err
	}}
}
