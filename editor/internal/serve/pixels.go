package serve

import (
	"image"

	gossh "golang.org/x/crypto/ssh"
)

// A measuredChannel notes the size of the client's characters in pixels. SSH carries it with
// the window's size, but the server's library drops it, and xterm will not tell it if asked.
type measuredChannel struct {
	gossh.NewChannel
	connection *connection
	done       <-chan struct{}
}

func (m measuredChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := m.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	passed := make(chan *gossh.Request)
	go func() {
		defer close(passed)
		for request := range requests {
			if size, given := characterSizeIn(request); given {
				m.connection.character.Store(&size)
			}
			select {
			case passed <- request:
			case <-m.done:
				return
			}
		}
	}()
	return channel, passed, nil
}

// characterSizeIn reads a request for a terminal, or news of its size (RFC 4254, 6.2 and 6.7).
func characterSizeIn(request *gossh.Request) (image.Point, bool) {
	var terminal struct {
		Name string
		Rest []byte `ssh:"rest"`
	}
	var window struct {
		Columns, Rows, Width, Height uint32
		Rest                         []byte `ssh:"rest"`
	}
	payload := request.Payload
	if request.Type == "pty-req" && gossh.Unmarshal(payload, &terminal) == nil {
		payload = terminal.Rest
	} else if request.Type != "window-change" {
		return image.Point{}, false
	}
	if gossh.Unmarshal(payload, &window) != nil || window.Columns == 0 || window.Rows == 0 {
		return image.Point{}, false
	}
	return image.Pt(int(window.Width/window.Columns), int(window.Height/window.Rows)), true
}

// characterSize returns 0×0 if the client has not said.
func (c *connection) characterSize() image.Point {
	if size := c.character.Load(); size != nil {
		return *size
	}
	return image.Point{}
}
