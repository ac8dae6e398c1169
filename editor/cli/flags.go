package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim"
	"vie/sim/identify"
	"vie/sim/rule"
)

// A parsed flag is checked as it is read, so that a bad value is wrong usage.
type parsed struct {
	kind, text string
	parse      func(string) error
}

func (p *parsed) String() string { return p.text }
func (p *parsed) Type() string   { return p.kind }

func (p *parsed) Set(text string) error {
	p.text = text
	return p.parse(text)
}

func countFlag(n *int64, least int64) *parsed {
	return &parsed{kind: "N", parse: func(text string) (err error) {
		*n, err = words.ParseInt(text)
		if err == nil && *n < least {
			return fmt.Errorf("it must be at least %d", least)
		}
		return err
	}}
}

func memoryFlag(bytes *int64) *parsed {
	return &parsed{kind: "SIZE", parse: func(text string) error {
		size, err := humanize.ParseBytes(text)
		if err != nil || size < 1e6 || size > 1<<46 {
			return errors.New("give a size from 1MB up, such as 100MB or 2GiB")
		}
		*bytes = int64(size)
		return nil
	}}
}

// worldFlags say what a board runs under, and what a soup is like.
type worldFlags struct {
	options       formats.Options
	ruleText      *string // of --rule, until findRule has read it
	density       float64
	width, height int64
	seed          uint64
	symmetry      string
}

func (f *worldFlags) registerWorld(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.Var(&parsed{kind: "RULE", parse: f.setRule}, "rule", "the rule: B36/S23, HighLife, 345/2/4, ant:RL, LifeHistory, or a table's name or file")
	flags.Var(&parsed{kind: "GRID", parse: f.setGrid}, "grid", "infinite, torus:WxH, bounded:WxH, or a Golly suffix such as K40*,20")
	flags.Var(&parsed{kind: "B", parse: f.setDelay}, "birth-delay", "generations for which a new cell is nascent, 0 to 250")
	flags.Var(memoryFlag(&o.Memory), "memory", "the memory limit (default the lesser of 2GiB and a quarter of RAM)")
	_ = cmd.RegisterFlagCompletionFunc("rule", completeRule)
	_ = cmd.RegisterFlagCompletionFunc("grid", cobra.FixedCompletions([]string{"infinite", "torus:64x64", "bounded:64x64"}, cobra.ShellCompDirectiveNoFileComp))
	o.Memory = sim.DefaultMemory()
	cmd.PreRun = func(*cobra.Command, []string) { sim.LimitProcess(o.Memory) }
}

func (f *worldFlags) registerSoup(cmd *cobra.Command, sizeDefault, seedDefault string) {
	flags := cmd.Flags()
	flags.Var(&parsed{kind: "D", text: fmt.Sprint(f.density), parse: func(text string) (err error) {
		f.density, err = words.ParseDensity(text)
		return err
	}}, "density", "the share of a soup's cells that are alive")
	flags.Var(&parsed{kind: "WxH", parse: func(text string) (err error) {
		f.width, f.height, err = words.ParseSize(text)
		return err
	}}, "size", "a soup's size (default "+sizeDefault+")")
	flags.Var(&parsed{kind: "N", parse: func(text string) (err error) {
		f.seed, err = strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("a seed is a whole number from 0 up")
		}
		return nil
	}}, "seed", "a soup's seed, which gives the same cells everywhere (default "+seedDefault+")")
	flags.Var(&parsed{kind: "NAME", parse: f.setSymmetry}, "symmetry", "mirror or turn a soup of 16x16, or of --size, by Catagolue's names: C2_4, D4_+1, D8_1")
	_ = cmd.RegisterFlagCompletionFunc("symmetry", cobra.FixedCompletions(identify.Symmetries(), cobra.ShellCompDirectiveNoFileComp))
}

func (f *worldFlags) setRule(text string) error {
	f.ruleText = &text
	return nil
}

// findRule reads --rule. That has to wait for the other arguments, since it may name a
// table that lies beside the source, and compiling one takes memory.
func (f *worldFlags) findRule(source string) error {
	disk := store.Folder{}
	f.options.Tables = disk.TablesBeside(source, f.options.Memory)
	if f.ruleText == nil || f.options.Rule != nil {
		return nil
	}
	r, suffix, err := disk.ParseRule(*f.ruleText, f.options.Tables)
	if err == nil && suffix != "" && f.options.Grid == nil {
		err = f.setGrid(suffix)
	}
	if err != nil {
		return misused(fmt.Sprintf("invalid argument %q for \"--rule\" flag: %v", *f.ruleText, err))
	}
	f.options.Rule = &r
	return nil
}

func (f *worldFlags) setGrid(text string) error {
	g, err := rule.ParseGrid(text)
	f.options.Grid = &g
	return err
}

func (f *worldFlags) setDelay(text string) error {
	delay, err := strconv.Atoi(text)
	f.options.Delay = &delay
	if err != nil || delay < 0 || delay > rule.MaxDelay {
		return fmt.Errorf("a birth delay is a whole number from 0 to %d", rule.MaxDelay)
	}
	return nil
}

func (f *worldFlags) setSymmetry(text string) error {
	for _, name := range identify.Symmetries() {
		if strings.EqualFold(name, text) {
			f.symmetry = name
			return nil
		}
	}
	return fmt.Errorf("give one of %s", strings.Join(identify.Symmetries(), " "))
}

// blank returns an empty world under the flags.
func (f *worldFlags) blank(w sim.World) (sim.World, error) {
	if err := f.findRule(""); err != nil {
		return w, err
	}
	w, _, err := f.options.Apply(w)
	if err != nil {
		return w, misuse{err}
	}
	return w, nil
}
