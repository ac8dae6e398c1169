package transfer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
)

// Package sftp cleans each path before a handler sees it, so "week2/", which must be a folder,
// would become a file's name. A folderMarker lies before it, and adds a last name that survives.
const folderMark = "/\x00"

// maxPacket is the most that package sftp takes.
const maxPacket = 256 << 10

// stringsIn says how many strings open each request that may name a path: open, lstat, setstat,
// opendir, remove, mkdir, rmdir, stat, rename, and an extension with its own name.
var stringsIn = map[byte]int{3: 1, 7: 1, 9: 1, 11: 1, 13: 1, 14: 1, 15: 1, 17: 1, 18: 2, 200: 3}

// unmarked returns the name that a request's path stands for.
func unmarked(path string) string { return strings.TrimSuffix(path, folderMark[1:]) }

// A folderMarker is a connection whose requests have their folders marked.
type folderMarker struct {
	io.ReadWriteCloser
	pending bytes.Reader
}

func (m *folderMarker) Read(p []byte) (int, error) {
	if m.pending.Len() == 0 {
		var length uint32
		if err := binary.Read(m.ReadWriteCloser, binary.BigEndian, &length); err != nil {
			return 0, err
		}
		if length > maxPacket {
			return 0, errors.New("a request is too long")
		}
		packet := make([]byte, length)
		if _, err := io.ReadFull(m.ReadWriteCloser, packet); err != nil {
			return 0, err
		}
		m.pending.Reset(withLength(marked(packet)))
	}
	return m.pending.Read(p)
}

func withLength(field []byte) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(field))), field...)
}

// marked leaves a packet that is malformed for package sftp to refuse.
func marked(packet []byte) []byte {
	const head, lengthBytes = 5, 4 // a packet starts with its kind and its number
	if len(packet) < head || stringsIn[packet[0]] == 0 {
		return packet
	}
	done, rest := slices.Clone(packet[:head]), packet[head:]
	for range stringsIn[packet[0]] {
		if len(rest) < lengthBytes || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-lengthBytes) {
			break
		}
		end := lengthBytes + int(binary.BigEndian.Uint32(rest))
		text := string(rest[lengthBytes:end])
		if namesFolder(text) {
			text += folderMark
		}
		done, rest = append(done, withLength([]byte(text))...), rest[end:]
	}
	return append(done, rest...)
}
