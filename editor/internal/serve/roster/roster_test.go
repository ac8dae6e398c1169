package roster

import (
	"crypto/ed25519"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

// line returns the nth key as a line of a file.
func line(options string, n byte, comment string) string {
	seed := make([]byte, ed25519.SeedSize)
	seed[0] = n
	key, _ := gossh.NewPublicKey(ed25519.NewKeyFromSeed(seed).Public())
	return options + " " + strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key))) + " " + comment + "\r\n"
}

func open(t *testing.T, students, teachers string) (*Roster, error) {
	dir := t.TempDir()
	for name, text := range map[string]string{"students": students, "teachers": teachers} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Open(filepath.Join(dir, "students"), filepath.Join(dir, "teachers"), slog.New(slog.DiscardHandler))
}

func TestCommentsBecomeUniqueNames(t *testing.T) {
	students := line("", 0, "the teacher again")
	for i, comment := range []string{"ada@laptop", "Ada@lab 3", "ada", "Émile Borel", "../..", "../x", "tess", "\x1b[2Jbob", strings.Repeat("a", 50)} {
		students += line("", byte(1+i), comment)
	}
	r, err := open(t, students, line("", 0, "tess@school"))
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for _, p := range r.People() {
		labels = append(labels, r.Label(p, "tess"))
		if p.Teacher != (p.Name == "tess") {
			t.Errorf("%+v", p)
		}
	}
	want := "tess ada Ada-lab-3 ada-2 Émile-Borel ~tess x tess-2 2Jbob " + strings.Repeat("a", maxNameLength)
	got := strings.Join(labels, " ")
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyOptionsThatVieWouldBreakAreRefused(t *testing.T) {
	for options, accepted := range map[string]bool{
		"no-touch-required": true, "restrict,PTY": true, `environment="A=b",no-X11-forwarding`: true,
		"restrict": false, "no-pty": false, `from="10.0.0.1"`: false, `command="ls"`: false,
		`expiry-time="20200101"`: false, "cert-authority": false, "verify-required": false,
	} {
		_, _, err := parseLine([]byte(line(options, 1, "")))
		if (err == nil) != accepted {
			t.Errorf("%s: %v", options, err)
		}
	}
}

func TestAFileOfTeachersMustHoldOne(t *testing.T) {
	_, err := open(t, line("", 1, "ada"), "# nobody yet\n")
	if err == nil || !strings.Contains(err.Error(), "nobody could teach") {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatVanishesLetsNobodyIn(t *testing.T) {
	r, err := open(t, line("", 1, "ada"), line("", 0, "tess"))
	if err != nil {
		t.Fatal(err)
	}
	ada := r.People()[1]
	if err := os.Remove(r.students.path); err != nil {
		t.Fatal(err)
	}
	_, found := r.Find(ada.Key)
	if found || len(r.People()) != 1 {
		t.Errorf("there are still %v", r.People())
	}
}
