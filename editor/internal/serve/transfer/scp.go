package transfer

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/pkg/sftp"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
)

// ErrIncomplete means that some file was not copied. The client has been told why.
var ErrIncomplete = errors.New("not every file was copied")

var errDeclined = errors.New("the client declined it")

// An scp is one run of the protocol that scp spoke before OpenSSH 9. The sender
// writes a line for each file (C), and for entering (D) and leaving (E) a folder.
// The receiver answers each with a zero byte, or with a one and a message.
type scp struct {
	*server
	in         *bufio.Reader
	out        io.Writer
	recursive  bool
	incomplete bool
}

// ServeSCP does what "scp -t TARGET" or "scp -f SOURCE..." would do in a shell.
// It takes the words after "scp".
func ServeSCP(conn io.ReadWriter, args []string, files store.Folder) error {
	var flags string
	for len(args) > 0 && strings.HasPrefix(args[0], "-") && !strings.HasSuffix(flags, "--") {
		flags += args[0]
		args = args[1:]
	}
	c := &scp{server: newServer(files, io.Discard), in: bufio.NewReader(conn), out: conn, recursive: strings.Contains(flags, "r")}
	var err error
	switch {
	case strings.Contains(flags, "t") && len(args) == 1 && strings.Contains(flags, "d") && !c.isFolder(absolute(args[0])):
		err = c.answer(args[0], errNoFolder) // several files are coming
	case strings.Contains(flags, "t") && len(args) == 1:
		err = c.receive(absolute(args[0]))
	case strings.Contains(flags, "f"):
		err = c.sendAll(args)
	default:
		return errors.New("that is not a request that scp makes; there is no shell here")
	}
	if err == nil && c.incomplete {
		return ErrIncomplete
	}
	return err
}

func absolute(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		name = name[1:]
	}
	if namesFolder(name) {
		return strings.TrimSuffix(path.Clean("/"+name), "/") + "/"
	}
	return path.Clean("/" + name)
}

// answer tells the client how one step went. It fails only if the connection does.
func (c *scp) answer(name string, failure error) error {
	text := "\x00"
	if failure != nil {
		c.incomplete = true
		text = fmt.Sprintf("\x01vie: %s: %v\n", words.Printable(name), store.WithoutPath(failure))
	}
	_, err := io.WriteString(c.out, text)
	return err
}

// awaitAnswer returns errDeclined if the client reports a failure of its own.
func (c *scp) awaitAnswer() error {
	code, err := c.in.ReadByte()
	if err != nil || code == 0 {
		return err
	}
	c.incomplete = true
	if _, err := c.in.ReadSlice('\n'); err != nil {
		return err
	}
	return errDeclined
}

func (c *scp) isFolder(name string) bool {
	info, err := c.stat(name)
	return err == nil && info.IsDir()
}

func (c *scp) receive(target string) error {
	var entered []string // the folders that are being filled, innermost last
	err := c.answer(target, nil)
	for err == nil {
		var line []byte
		line, err = c.in.ReadSlice('\n') // which bounds its length
		if err != nil {
			break
		}
		switch line[0] {
		case 'C', 'D':
			entered, err = c.receiveEntry(string(line), target, entered)
		case 'E':
			entered = entered[:max(len(entered)-1, 0)]
			err = c.answer(target, nil)
		case 'T': // times, which are not kept
			err = c.answer(target, nil)
		default: // the client could not read a file, and has said so itself
			c.incomplete = true
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// receiveEntry takes a line such as "C0644 12 a.rle", and returns the folders that
// are entered after it.
func (c *scp) receiveEntry(line, target string, entered []string) ([]string, error) {
	_, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
	digits, base, _ := strings.Cut(rest, " ")
	size, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || size < 0 || base == "" {
		return nil, errors.New("that is not the protocol of scp")
	}
	name := target
	switch {
	case len(entered) > 0:
		name = path.Join(entered[len(entered)-1], base)
	case c.isFolder(target):
		name = path.Join(target, base)
	}
	if line[0] == 'C' {
		return entered, c.receiveFile(name, size)
	}
	var failure error
	if len(entered) >= maxOpen {
		failure = errTooManyOpen
	} else if !c.isFolder(name) {
		failure = c.makeFolder(name)
	}
	if failure == nil {
		entered = append(entered, name)
	}
	return entered, c.answer(name, failure)
}

func (c *scp) receiveFile(name string, size int64) error {
	u, failure := c.startUpload(name, sftp.FileOpenFlags{Creat: true, Trunc: true})
	if failure != nil {
		return c.answer(name, failure)
	}
	failure = u.file.Truncate(size) // which refuses a large file before it is sent
	if failure != nil {
		u.discard()
		return c.answer(name, failure)
	}
	err := c.answer(name, nil)
	if err == nil {
		_, err = io.CopyN(io.NewOffsetWriter(u.file, 0), c.in, size)
	}
	if err == nil {
		err = c.awaitAnswer()
	}
	switch {
	case errors.Is(err, errDeclined):
		u.discard()
		return c.answer(name, nil)
	case err != nil:
		u.discard()
		return err
	}
	return c.answer(name, u.keep())
}
