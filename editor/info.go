package editor

import (
	"strings"

	"vie/editor/internal/widget"
	"vie/sim"
)

func (e *editor) openInfo() {
	const help = "These travel with the file."
	old := e.shot.Info
	oldComments := strings.Join(old.Comments, "\n")
	name := widget.NewField(widget.Field{Label: "Name", Help: help}, old.Name)
	author := widget.NewField(widget.Field{Label: "Author", Help: help}, old.Author)
	comments := widget.NewField(widget.Field{Label: "Comments", Rows: 10, Help: help + " Ctrl-S applies them."}, oldComments)
	form := widget.NewForm(e.theme, "About this board", name, author, comments)
	form.Submit = func() error {
		if err := e.mayChange(); err != nil {
			return err
		}
		info := sim.Info{Name: name.Value(), Author: author.Value(), Comments: old.Comments}
		if text := comments.Value(); text == "" {
			info.Comments = nil
		} else if text != strings.TrimSpace(oldComments) {
			info.Comments = strings.Split(text, "\n")
		}
		e.State.SetInfo(sim.Change{Label: "change of name or comments", Who: e.who()}, info)
		e.status.say("The name, author and comments are set")
		return nil
	}
	e.dialog = form
}
