package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const maxNameLength = 20

// freeName names the next key after its comment. Of "ada@laptop" that is "ada",
// or if that is taken "ada-laptop", and then "ada-2".
func (r *Roster) freeName(comment string) string {
	user, _, _ := strings.Cut(comment, "@")
	short, long := clean(user), clean(comment)
	name := cmp.Or(short, long)
	if name == "" {
		return ""
	}
	if r.isTaken(name) {
		name = long
	}
	for n := 2; r.isTaken(name); n++ {
		name = fmt.Sprintf("%s-%d", cmp.Or(short, long), n)
	}
	return name
}

// isTaken ignores case, as the disks do to which a teacher may copy class/NAME.
func (r *Roster) isTaken(name string) bool {
	return slices.ContainsFunc(r.people, func(p Person) bool { return strings.EqualFold(p.Name, name) })
}

// clean makes text fit to be a name tag and a folder's name.
func clean(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '.' && r != '_'
	})
	name := []rune(strings.Join(words, "-"))
	return strings.Trim(string(name[:min(len(name), maxNameLength)]), ".-")
}

// Label returns what others see of a person. A key with no comment goes by its
// login name, which anyone can choose. Where other keys have names, a ~ marks that.
func (r *Roster) Label(p Person, login string) string {
	if p.Name != "" {
		return p.Name
	}
	label := cmp.Or(clean(login), "guest")
	if slices.ContainsFunc(r.People(), func(other Person) bool { return other.Name != "" }) {
		return "~" + label
	}
	return label
}
