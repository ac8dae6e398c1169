package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/library"
	"vie/sim"
	"vie/sim/circuit"
	"vie/sim/find"
)

type trackJSON struct {
	Delay      int64      `json:"delay"`
	RepeatTime int64      `json:"repeat_time"`
	Parts      []partJSON `json:"parts"`
}

type partJSON struct {
	ID          string `json:"id"`
	X           int64  `json:"x"`
	Y           int64  `json:"y"`
	Orientation string `json:"orientation"`
}

type connectFlags struct {
	*sourceFlags
	delay          int64
	around, output string
	json           bool
}

func connectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "connect FROM TO [--delay N] [--around SOURCE] [-o FILE]",
		Short: "Build a track of stable reflectors that brings a glider somewhere",
		Long: "Choose reflectors that make the glider of FROM become that of TO, in the least time found\n" +
			"or in exactly --delay. The track is proven by running it. Each glider is a SOURCE that holds\n" +
			"it in its place, or is written DIRECTION,X,Y or DIRECTION,X,Y,PHASE, where the direction is\n" +
			"se, sw, nw or ne. FROM may also be a gun or a circuit that gives a glider, and TO a stable\n" +
			"part that takes one, such as an eater.\n\n" + sourceHelp,
		Example: "  vie connect se,0,0 ne,400,-300,2 --delay 12001 -o track.rle\n  vie connect glider sw,-200,40 --json",
	}
	f := &connectFlags{sourceFlags: newSourceFlags(cmd)}
	flags := cmd.Flags()
	flags.Var(countFlag(&f.delay, 1), "delay", "the generations until the glider is TO (default the least found)")
	flags.StringVar(&f.around, "around", "", "keep clear of the cells of this `SOURCE`")
	flags.StringVarP(&f.output, "output", "o", "", "write FROM and the parts to `FILE`; its extension picks the format")
	flags.BoolVar(&f.json, "json", false, "print the track as JSON")
	cmd.RunE = running(f.run)
	return cmd
}

func (f *connectFlags) run(cmd *cobra.Command, args []string) (err error) {
	if len(args) != 2 || f.random {
		return misused("give FROM and TO, such as se,0,0 and ne,400,-300")
	}
	var out target
	if f.output != "" {
		if out, err = newTarget(f.output, ""); err != nil {
			return err
		}
	}
	var from, to, around sim.World
	for i, w := range []*sim.World{&from, &to, &around} {
		if *w, err = f.loadGlider(cmd, []string{args[0], args[1], f.around}[i]); err != nil {
			return err
		}
	}
	goal := find.Visible(to)
	near, _ := goal.Bounds()
	// What is to be kept clear of may well be the whole board, with either glider on it.
	q := circuit.Route{World: from, Near: near.Centre(), Around: find.Visible(around).Minus(from.Board), Delay: f.delay}
	if find.StandsAlone(goal, q.Around) {
		q.Around = q.Around.Minus(goal)
	}
	track, err := doWork(cmd, f.options.Memory, func(ctx context.Context, share job.Share) (_ *circuit.Track, err error) {
		q.Memory = share.Memory
		if q.Kit, err = library.Kit(ctx, share.Memory); err != nil {
			return nil, err
		}
		return q.Connect(ctx, goal)
	})
	if err != nil {
		return err
	}
	warn(cmd, words.TrackWarnings(track)...)
	if f.output != "" {
		from.Board = from.Board.Or(track.Cells)
		if err := out.write(cmd, formats.Pattern{World: from}, f.options.Memory); err != nil {
			return err
		}
	}
	return f.print(cmd, track)
}

// loadGlider reads a glider as it is written out, or a SOURCE, or nothing.
func (f *connectFlags) loadGlider(cmd *cobra.Command, text string) (sim.World, error) {
	if text != "" && !words.IsGlider(text) {
		opened, err := f.loadAndWarn(cmd, text)
		return opened.World, err
	}
	if err := f.findRule(""); err != nil {
		return sim.World{}, err
	}
	w, err := f.blank(f.empty)
	if err != nil || text == "" {
		return w, err
	}
	if w.Board, err = words.ParseGlider(text); err != nil {
		return w, misuse{err}
	}
	return w, nil
}

func (f *connectFlags) print(cmd *cobra.Command, t *circuit.Track) error {
	listed := trackJSON{Delay: t.Delay, RepeatTime: t.RepeatTime, Parts: []partJSON{}}
	var rows []string
	for _, p := range t.Parts {
		orientation := words.Orientation(p.Orientation)
		listed.Parts = append(listed.Parts, partJSON{p.ID, p.Corner.X, p.Corner.Y, orientation})
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s", p.ID, words.Point(p.Corner), orientation))
	}
	if f.json {
		return printJSON(cmd, listed)
	}
	return printTable(cmd, append(rows, words.Sentence(words.Track(t))))
}
