// Command screenshot runs the real editor on an emulated terminal, types some keys,
// and writes the screen as SVG. With no flags it makes the README's picture.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"sync"
	"time"

	"vie/editor"
	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/term"
	"vie/editor/internal/term/termtest"
	"vie/formats"
	"vie/library"
	"vie/sim"
)

// settle is how long the editor's background work gets before the picture is taken.
const settle = time.Second

func main() {
	width, height := flag.Int("width", 140, "columns"), flag.Int("height", 30, "rows")
	source := flag.String("open", "gosper-glider-gun", "the SOURCE to open, if any")
	keys := flag.String("keys", "<f2>ogosper<esc>g104<enter>fwvewgg24,20<enter>i", "the keys to type")
	theme := flag.String("theme", "dark", "the editor's theme")
	light := flag.Bool("light", false, "give the terminal a light background")
	flag.Parse()

	o := editor.Options{Config: config.Default(), Memory: sim.DefaultMemory(), Library: sync.OnceValue(library.Builtin)}
	o.Config.Theme, o.Opened.World = *theme, sim.NewWorld()
	var err error
	if *source != "" {
		o.Opened, err = (store.Folder{}).Open(*source, o.Library, formats.Options{})
		if err != nil {
			log.Fatal(err)
		}
	}
	terminal := termtest.New(*width, *height)
	o.Screen, err = term.Open(term.NewStream(terminal.Conn(), *width, *height), term.Profile{Term: "xterm-256color", TrueColor: true}, 1<<20)
	if err != nil {
		log.Fatal(err)
	}
	o.State = editor.NewState(o.Opened.Pattern, o.Memory)
	go func() { log.Fatal("the editor ended: ", editor.Run(context.Background(), o)) }()
	terminal.Type(*keys)
	time.Sleep(settle)
	fmt.Print(drawing(terminal, *width, *height, *light))
}
