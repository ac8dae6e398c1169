package index

import (
	"cmp"
	"compress/gzip"
	"encoding/gob"
	"io"
	"os"
	"path/filepath"
)

// version is raised when Study would say something else of the same file.
const version = 2

// A Cache holds a Record for each file, by its path.
type Cache map[string]Record

// contents is what a cache file holds, inside gzip.
type contents struct {
	Version int
	Records Cache
}

// ReadCache reads a cache file. One that is missing, damaged or of another version
// gives an empty Cache, since all that it held can be learnt again.
func ReadCache(name string) Cache {
	c, err := read(name)
	if err != nil || c.Version != version || c.Records == nil {
		return Cache{}
	}
	return c.Records
}

func read(name string) (contents, error) {
	var c contents
	file, err := os.Open(name)
	if err != nil {
		return c, err
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return c, err
	}
	if err := gob.NewDecoder(unzipped).Decode(&c); err != nil {
		return c, err
	}
	_, err = io.Copy(io.Discard, unzipped) // the checksum comes last
	return c, err
}

// Write replaces a cache file in one step, so that another vie never reads half of it.
func (c Cache) Write(name string) error {
	folder := filepath.Dir(name)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, ".draft-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	zipped := gzip.NewWriter(draft)
	err = gob.NewEncoder(zipped).Encode(contents{version, c})
	if err := cmp.Or(err, zipped.Close(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), name)
}
