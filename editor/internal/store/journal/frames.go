package journal

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"os"
)

const firstLine = "vie journal 1\n"

// The kinds of frame.
const (
	objectsFrame = 'o'
	stepFrame    = 's'
	fileFrame    = 'f'
	markFrame    = 'm'
)

const (
	frameHead = 1 + 4
	frameTail = 4 + 4
	// bufferBytes is about the most that is written at once, and that a frame of objects holds.
	bufferBytes = 256 << 10
)

var (
	errDamaged = errors.New("the journal is damaged")
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func checksum(kind byte, payload []byte) uint32 {
	return crc32.Update(crc32.Checksum([]byte{kind}, castagnoli), castagnoli, payload)
}

// A ref is the offset of an object. The ref 0 stands for nothing, such as empty space.
type ref int64

// A disk is the file that an appender writes. Tests put one there that is full.
type disk interface {
	io.WriterAt
	Truncate(size int64) error
	Sync() error
	Close() error
}

// An appender adds frames to a file. It keeps the first error, for commit to return.
type appender struct {
	file      disk
	committed int64  // the size of the file at the last commit
	flushed   int64  // where the frames in the buffer go
	frames    []byte // that are whole, and not yet written
	objects   []byte // the payload of the frame after those
	err       error
}

// newAppender cuts off whatever a file holds beyond a size, which is 0 for a new one.
func newAppender(file disk, size int64) *appender {
	return &appender{file: file, committed: size, flushed: size, err: file.Truncate(size)}
}

// end returns where the next frame goes.
func (a *appender) end() int64 {
	if a.flushed == 0 && len(a.frames) == 0 {
		a.frames = append(a.frames, firstLine...)
	}
	return a.flushed + int64(len(a.frames))
}

// size returns what the file will take, with all that has been put.
func (a *appender) size() int64 { return a.end() + int64(len(a.objects)) }

// putObject adds a node, whose body is four refs, or else bytes that refer to nothing.
func (a *appender) putObject(body []byte, isNode bool) ref {
	at := ref(a.size() + frameHead)
	head := uint64(len(body)) << 1
	if isNode {
		head |= 1
	}
	a.objects = append(binary.AppendUvarint(a.objects, head), body...)
	if len(a.objects) >= bufferBytes {
		a.endObjects()
	}
	return at
}

func (a *appender) putNode(kids [4]ref) ref {
	body := make([]byte, 0, 4*binary.MaxVarintLen64)
	for _, kid := range kids {
		body = binary.AppendUvarint(body, uint64(kid))
	}
	return a.putObject(body, true)
}

func (a *appender) endObjects() {
	if len(a.objects) > 0 {
		a.putFrame(objectsFrame, a.objects)
		a.objects = a.objects[:0]
	}
}

func putRecord[T step | fileNote | mark](a *appender, kind byte, record T) {
	payload, err := json.Marshal(record)
	a.err = cmp.Or(a.err, err)
	a.endObjects()
	a.putFrame(kind, payload)
}

func (a *appender) putFrame(kind byte, payload []byte) {
	a.end()
	a.frames = binary.LittleEndian.AppendUint32(append(a.frames, kind), uint32(len(payload)))
	a.frames = binary.LittleEndian.AppendUint32(append(a.frames, payload...), checksum(kind, payload))
	a.frames = binary.LittleEndian.AppendUint32(a.frames, uint32(len(payload)))
	if len(a.frames) >= bufferBytes {
		a.flush()
	}
}

func (a *appender) flush() {
	if a.err == nil {
		_, a.err = a.file.WriteAt(a.frames, a.flushed)
	}
	a.flushed += int64(len(a.frames))
	a.frames = a.frames[:0]
}

// commit puts all on the disk. If that fails, the file is as the last commit left it.
func (a *appender) commit() error {
	a.endObjects()
	a.flush()
	a.frames, a.objects = nil, nil
	err := a.err
	if err == nil {
		err = a.file.Sync()
	}
	if err != nil {
		a.flushed, a.err = a.committed, a.file.Truncate(a.committed)
		return err
	}
	a.committed = a.flushed
	return nil
}

// A source is a journal's file while it is read. It holds on to the last page, since the
// objects of a board lie together.
type source struct {
	file   *os.File
	size   int64
	page   []byte
	pageAt int64
}

// openSource returns a source whose file must be closed.
func openSource(path string) (*source, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	s := &source{file: file}
	s.size, err = file.Seek(0, io.SeekEnd)
	first, _ := s.read(0, int64(len(firstLine)))
	if err != nil || string(first) != firstLine {
		s.close()
		return nil, cmp.Or(err, errors.New("it is not a journal that this release of vie can read"))
	}
	return s, nil
}

func (s *source) close() { _ = s.file.Close() }

// read returns bytes that no later read changes.
func (s *source) read(at, n int64) ([]byte, error) {
	const pageBytes = 8 << 10
	if at < 0 || n < 0 || n > s.size-at {
		return nil, errDamaged
	}
	if at < s.pageAt || at+n > s.pageAt+int64(len(s.page)) {
		from := at - at%pageBytes
		page := make([]byte, min(max(pageBytes, at+n-from), s.size-from))
		if _, err := s.file.ReadAt(page, from); err != nil {
			return nil, err
		}
		s.page, s.pageAt = page, from
	}
	return s.page[at-s.pageAt:][:n:n], nil
}

// frame returns the frame at an offset, and the offset of the next. It passes over the payload
// of objects unless it is to be thorough.
func (s *source) frame(at int64, thorough bool) (kind byte, payload []byte, next int64, err error) {
	head, err := s.read(at, frameHead)
	if err != nil {
		return 0, nil, 0, err
	}
	kind, length := head[0], int64(binary.LittleEndian.Uint32(head[1:]))
	next = at + frameHead + length + frameTail
	if kind == objectsFrame && !thorough && next <= s.size {
		return kind, nil, next, nil
	}
	rest, err := s.read(at+frameHead, length+frameTail)
	if err != nil {
		return 0, nil, 0, err
	}
	if binary.LittleEndian.Uint32(rest[length:]) != checksum(kind, rest[:length]) {
		return 0, nil, 0, errDamaged
	}
	return kind, rest[:length], next, nil
}

// lastFrame fails if the tail is torn.
func (s *source) lastFrame() (kind byte, payload []byte, err error) {
	length, err := s.read(s.size-4, 4)
	if err != nil {
		return 0, nil, err
	}
	kind, payload, _, err = s.frame(s.size-frameTail-int64(binary.LittleEndian.Uint32(length))-frameHead, true)
	return kind, payload, err
}

// object returns the children of a node, or else the bytes of another object.
func (s *source) object(at ref) (body []byte, kids *[4]ref, err error) {
	start, err := s.read(int64(at), min(binary.MaxVarintLen64, s.size-int64(at)))
	if err != nil {
		return nil, nil, err
	}
	head, n := binary.Uvarint(start)
	if n <= 0 {
		return nil, nil, errDamaged
	}
	body, err = s.read(int64(at)+int64(n), int64(head>>1))
	if err != nil || head&1 == 0 {
		return body, nil, err
	}
	kids = new([4]ref)
	for q := range kids {
		kid, n := binary.Uvarint(body)
		if n <= 0 || kid >= uint64(at) { // children come first, so there can be no loop
			return nil, nil, errDamaged
		}
		kids[q], body = ref(kid), body[n:]
	}
	return nil, kids, nil
}
