// Package roster says who may use a server: it reads files of public keys, and
// gives each key a name and a role. It must not know connections or boards.
package roster

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// A Person is the holder of one key.
type Person struct {
	Key     string // its fingerprint
	Name    string // from its comment, and unique; "" if it has none
	Teacher bool

	certificate *gossh.Certificate // nil for a plain key
}

// isInDate reports whether the key holds now, which a certificate does only between its dates.
func (p Person) isInDate() bool {
	now := uint64(time.Now().Unix())
	return p.certificate == nil || p.certificate.ValidAfter <= now && now < p.certificate.ValidBefore
}

// A Roster follows its files: each question is answered from what they hold now.
type Roster struct {
	log *slog.Logger

	mu                 sync.Mutex
	teachers, students keyFile
	people             []Person
}

// A keyFile remembers what it last held, so that it is parsed, and its faults are
// logged, once for each change.
type keyFile struct {
	path string // "" for no file
	text []byte
	err  error
}

// Open reads the files. There may be no file of teachers, but each file that is
// named must be there, and somebody must be able to connect.
func Open(studentsFile, teachersFile string, log *slog.Logger) (*Roster, error) {
	r := &Roster{log: log, students: keyFile{path: studentsFile}, teachers: keyFile{path: teachersFile}}
	r.students.reread()
	r.teachers.reread()
	if r.students.err != nil {
		return nil, fmt.Errorf("%w; --authorized-keys names a file of public keys, one a line", r.students.err)
	}
	if r.teachers.err != nil {
		return nil, fmt.Errorf("%w; --teachers names a file of public keys, one a line", r.teachers.err)
	}
	r.parse()
	hasTeacher := slices.ContainsFunc(r.people, func(p Person) bool { return p.Teacher && p.isInDate() })
	switch {
	case teachersFile != "" && !hasTeacher:
		return nil, fmt.Errorf("%s holds no usable public key, so nobody could teach", teachersFile)
	case !slices.ContainsFunc(r.people, Person.isInDate):
		return nil, fmt.Errorf("%s holds no usable public key, so nobody could connect", studentsFile)
	}
	return r, nil
}

// People returns the teachers and then the students, in the order of their files.
// A file that can no longer be read lets nobody in.
func (r *Roster) People() []Person {
	r.mu.Lock()
	defer r.mu.Unlock()
	changed := false
	for _, file := range []*keyFile{&r.teachers, &r.students} {
		if !file.reread() {
			continue
		}
		changed = true
		if file.err != nil {
			r.log.Error("cannot read the keys", "cause", file.err)
		}
	}
	if changed {
		r.parse()
		r.log.Info("read the keys again", "keys", len(r.people))
	}
	return r.people
}

// Find returns the holder of the key with this fingerprint, if they may connect now.
func (r *Roster) Find(key string) (Person, bool) {
	for _, p := range r.People() {
		if p.Key == key && p.isInDate() {
			return p, true
		}
	}
	return Person{}, false
}

func (f *keyFile) reread() (changed bool) {
	if f.path == "" {
		return false
	}
	text, err := os.ReadFile(f.path)
	changed = !bytes.Equal(text, f.text) || (err == nil) != (f.err == nil)
	f.text, f.err = text, err
	return changed
}

func (r *Roster) parse() {
	r.people = nil
	for _, file := range []*keyFile{&r.teachers, &r.students} {
		for i, line := range bytes.Split(bytes.TrimPrefix(file.text, []byte("\ufeff")), []byte("\n")) {
			person, comment, err := parseLine(line)
			switch {
			case errors.Is(err, errNoKey):
			case err != nil:
				r.log.Warn("skipped a key", "file", file.path, "line", i+1, "cause", err)
			case !slices.ContainsFunc(r.people, func(p Person) bool { return p.Key == person.Key }):
				person.Name, person.Teacher = r.freeName(comment), file == &r.teachers
				r.people = append(r.people, person)
				if !person.isInDate() {
					r.log.Warn("a certificate has expired, or is not valid yet", "file", file.path, "line", i+1)
				}
			}
		}
	}
}
