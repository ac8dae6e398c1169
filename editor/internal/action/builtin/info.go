package builtin

import (
	"cmp"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/sim"
)

// InfoSettings change what is written about a board. What is nil stays as it is.
type InfoSettings struct {
	Name, Author *string
	Comments     *string // with a newline between lines
}

func (s InfoSettings) String() string {
	var spelled argument.Spelling
	spelled.AddText("name", s.Name)
	spelled.AddText("author", s.Author)
	spelled.AddText("comments", s.Comments)
	return spelled.String()
}

func (s *InfoSettings) setters() argument.Setters {
	return argument.Setters{"name": argument.SetText(&s.Name), "author": argument.SetText(&s.Author), "comments": argument.SetText(&s.Comments)}
}

func (s InfoSettings) appliedTo(info sim.Info) sim.Info {
	info.Name, info.Author = *cmp.Or(s.Name, &info.Name), *cmp.Or(s.Author, &info.Author)
	switch {
	case s.Comments == nil:
	case *s.Comments == "":
		info.Comments = nil
	default:
		info.Comments = strings.Split(*s.Comments, "\n")
	}
	return info
}

var infoParameter = argument.Parameter[InfoSettings]{Usage: "name=… author=…", Parse: func(text string) (InfoSettings, error) {
	var s InfoSettings
	err := s.setters().Parse(text, nil)
	return s, err
}}

// longComments is how many lines of comments are better read on a full screen.
const longComments = 20

func openInfo(c *action.Call) (action.Result, error) {
	if len(c.Tab.Snapshot.Info.Comments) > longComments {
		return action.Opening(action.CommentsDialog)(c)
	}
	return action.Opening(action.InfoDialog)(c)
}

func setInfo(c *action.Call, settings InfoSettings) (action.Result, error) {
	if err := c.Tab.Peers.MayChange(); err != nil {
		return action.Result{}, err
	}
	change := sim.Change{Label: "change of name or comments", Who: c.Tab.Peers.Me(), Announce: "changed the name or comments"}
	c.Tab.State.SetInfo(change, settings.appliedTo(c.Tab.Snapshot.Info))
	return action.Said("The name, author and comments are set")
}
