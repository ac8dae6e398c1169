package term

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"os/exec"
	"slices"
)

// The reasons why a copy may not have reached the person's clipboard.
var (
	ErrNoClipboard  = errors.New("this terminal takes no copies")
	ErrCopyTooLarge = errors.New("terminals take no copy over 1 MiB")
	ErrCopyMayBeCut = errors.New("mosh would cut a copy over 12 kB")
)

// Copy offers text to the person's clipboard. Terminals do not say whether they
// took it, so nil means only that nothing is known to be in the way. With
// ErrCopyMayBeCut the text has been offered all the same.
func (s *Screen) Copy(text string) error {
	switch {
	case !s.features.osc:
		return ErrNoClipboard
	case len(text) > maxClipboard:
		return ErrCopyTooLarge
	case text == "":
		return nil
	}
	data := []byte(text)
	s.mailbox.post(func(o *requests, _ *view) { o.clipboard = data })
	if s.copyLocally != nil {
		s.copyLocally(data)
	}
	if len(text) > moshClipboard {
		return ErrCopyMayBeCut
	}
	return nil
}

// SetClipboard is Copy for callers that know only tcell.Screen.
func (s *Screen) SetClipboard(data []byte) { _ = s.Copy(string(data)) }

// copyThroughTmux fills tmux's own buffer, which it passes on to the clipboard.
// As it is installed, tmux ignores a copy that a program writes to its terminal.
func copyThroughTmux(data []byte) {
	ctx, cancel := context.WithTimeout(context.Background(), releaseWait)
	defer cancel()
	cmd := exec.CommandContext(ctx, "tmux", "load-buffer", "-w", "-")
	cmd.Stdin = bytes.NewReader(data)
	_ = cmd.Run() // a copy is only ever an offer
}

const copyStart, copyEnd = "\x1b]52;c;", "\a"

// appendCopy appends the OSC 52 command that sets the person's clipboard.
func appendCopy(out, data []byte) []byte {
	out = append(out, copyStart...)
	out = base64.StdEncoding.AppendEncode(out, data)
	return append(out, copyEnd...)
}

// gnuScreenString is safely below the length at which GNU screen gives up on a
// control string and prints the rest of it.
const gnuScreenString = 240

// appendCopyForGNUScreen wraps the command in short DCS strings, whose contents
// GNU screen passes on to the terminal outside it.
func appendCopyForGNUScreen(out, data []byte) []byte {
	for part := range slices.Chunk(appendCopy(nil, data), gnuScreenString) {
		out = append(out, "\x1bP"...)
		out = append(out, part...)
		out = append(out, "\x1b\\"...)
	}
	return out
}
