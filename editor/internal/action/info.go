package action

import (
	"cmp"
	"strings"

	"vie/sim"
)

// InfoSettings change what is written about a board. What is nil stays as it is.
type InfoSettings struct {
	Name, Author *string
	Comments     *string // with a newline between lines
}

func (s InfoSettings) String() string {
	var spelled spelling
	spelled.addText("name", s.Name)
	spelled.addText("author", s.Author)
	spelled.addText("comments", s.Comments)
	return spelled.String()
}

func (s *InfoSettings) setters() setters {
	return setters{"name": setText(&s.Name), "author": setText(&s.Author), "comments": setText(&s.Comments)}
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

var infoParameter = parameter[InfoSettings]{usage: "name=… author=…", parse: func(text string) (InfoSettings, error) {
	var s InfoSettings
	err := s.setters().parse(text, nil)
	return s, err
}}

// longComments is how many lines of comments are better read on a full screen.
const longComments = 20

func openInfo(c *Call) (Result, error) {
	if len(c.Tab.Snapshot.Info.Comments) > longComments {
		return opens(CommentsDialog)(c)
	}
	return opens(InfoDialog)(c)
}

func setInfo(c *Call, settings InfoSettings) (Result, error) {
	if err := c.Tab.Peers.MayChange(); err != nil {
		return Result{}, err
	}
	change := sim.Change{Label: "change of name or comments", Who: c.Tab.Peers.Me(), Announce: "changed the name or comments"}
	c.Tab.State.SetInfo(change, settings.appliedTo(c.Tab.Snapshot.Info))
	return said("The name, author and comments are set")
}
