package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"vie/sim/simtest"
)

// TestMain puts a vie on the PATH, which is this test binary.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"vie": func() { os.Exit(Main(Interruptible(), os.Args[1:])) }})
}

// command returns vie in a folder, with no settings of the person who runs the tests.
// One that does not end is killed, so that its test fails and does not hang.
func command(t testing.TB, dir string, args ...string) *exec.Cmd {
	patience := 2 * time.Minute
	_, isBenchmark := t.(*testing.B)
	if isBenchmark {
		patience = time.Hour
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "vie", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TERM=xterm-256color", "LC_ALL=C.UTF-8", "GORACE=atexit_sleep_ms=0")
	for _, kind := range []string{"CACHE", "CONFIG", "DATA", "STATE"} {
		cmd.Env = append(cmd.Env, "XDG_"+kind+"_HOME="+filepath.Join(dir, strings.ToLower(kind)))
	}
	return cmd
}

func outcome(t testing.TB, cmd *exec.Cmd) (stdout, stderr string, status int) {
	var out, complaints bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &complaints
	err := cmd.Run()
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return out.String(), complaints.String(), cmd.ProcessState.ExitCode()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, "data"))
		env.Setenv("XDG_STATE_HOME", filepath.Join(env.WorkDir, ".state"))
		env.Setenv("GORACE", "atexit_sleep_ms=0")
		return nil
	}})
}

func TestWrongUsageIs2AndFailureIs1(t *testing.T) {
	for line, want := range map[string]struct {
		status int
		cause  string
	}{
		"run glider -n soon":                     {2, `"soon" is not a whole number`},
		"run glider -n -1":                       {2, "at least 0"},
		"run glider --rule B9/S":                 {2, "at most 8 neighbours"},
		"run glider --rule Codd3":                {2, "put Codd3.rule beside the pattern or in "},
		"run glider --rule LifeInvestigator":     {2, "an Investigator rule"},
		"run --random --rule Bosco --grid S40":   {2, "Larger than Life runs on"},
		"run glider --grid cube":                 {2, "write infinite"},
		"run glider --birth-delay 251":           {2, "0 to 250"},
		"run --rule /2/3 --birth-delay 1":        {2, "two-state rule"},
		"run glider --random":                    {2, "not both"},
		"run glider --seed 1":                    {2, "goes with --random"},
		"run --random --density 2":               {2, "not a density"},
		"run glider -o out.txt.bak":              {2, "bak"},
		"run glider --frobnicate":                {2, "unknown flag"},
		"convert glider -":                       {2, "--to FORMAT"},
		"convert glider":                         {2, "a SOURCE and a FILE"},
		"render glider out.jpg":                  {2, ".png, .svg or .gif"},
		"identfy":                                {2, "did you mean vie identify?"},
		"run gospr":                              {1, `no file or library pattern "gospr"; did you mean gosper-glider-gun?`},
		"run missing.rle":                        {1, "missing.rle: "},
		"run glider -o no/such.rle":              {1, "there is no folder no"},
		"run gosper-glider-gun -n 2^40 --print":  {1, "too many to print"},
		"run gosper-glider-gun --until-stable":   {1, "not seen to settle"},
		"library qqqqqqq":                        {1, "no library pattern matches"},
		"serve --authorized-keys none --dir out": {1, "--authorized-keys"},
	} {
		stdout, stderr, status := outcome(t, command(t, t.TempDir(), strings.Fields(line)...))
		if status != want.status || stdout != "" || !strings.Contains(stderr, want.cause) {
			t.Errorf("vie %s: status %d, %q, %q", line, status, stdout, stderr)
		}
	}
}

func TestEveryRowOfTheSmallFiles(t *testing.T) {
	for _, name := range []string{"cases", "inputs", "misread"} {
		folder := filepath.Join(simtest.Root(t), "formats", "testdata", name)
		table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
			row := strings.Split(line, "\t")
			kind, said, _ := strings.Cut(row[3], ": ")
			if testing.Short() && kind != "error" && kind != "warning" { // package formats has them all
				continue
			}
			args := append([]string{"run", filepath.Join(folder, row[0]), "-n", row[2], "--json"}, strings.Fields(row[1])...)
			stdout, stderr, status := outcome(t, command(t, t.TempDir(), args...))
			right := status == 0 && hasKeys(stdout, row[3])
			switch kind {
			case "error":
				right = status == 1 && stdout == "" && strings.Contains(stderr, said)
			case "warning":
				right = status == 0 && strings.Contains(stderr, "vie: warning: ") && strings.Contains(stderr, said)
			}
			if !right {
				t.Errorf("%s\nstatus %d, %s%s", line, status, stdout, stderr)
			}
		}
	}
}

func hasKeys(object, expected string) bool {
	var got, want map[string]any
	if json.Unmarshal([]byte(object), &got) != nil || json.Unmarshal([]byte(expected), &want) != nil {
		return false
	}
	for key, value := range want {
		found, has := got[key]
		if !has || !reflect.DeepEqual(found, value) {
			return false
		}
	}
	return true
}

// manualPages returns the text of the README and of each page of docs, by name.
func manualPages(t *testing.T) map[string]string {
	root, pages := simtest.Root(t), map[string]string{}
	paths, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, path := range append(paths, filepath.Join(root, "README.md")) {
		text, _ := os.ReadFile(path)
		pages[filepath.Base(path)] = string(text)
	}
	return pages
}

var fenced = regexp.MustCompile("(?s)```(sh|console)\n(.*?)```")

// In a console block, what follows a command is what it prints. The commands that
// wait for a person are only checked for their flags.
func TestTheManualsCommandsRun(t *testing.T) {
	ran := 0
	for name, page := range manualPages(t) {
		dir := t.TempDir()
		for _, block := range fenced.FindAllStringSubmatch(page, -1) {
			steps := strings.Split(block[2], "\n")
			if block[1] == "console" {
				steps = strings.Split("\n"+block[2], "\n$ ")
			}
			for _, step := range steps {
				line, want, _ := strings.Cut(step, "\n")
				line, _, _ = strings.Cut(line, " #")
				args := strings.Fields(strings.ReplaceAll(line, "'", ""))
				if len(args) > 0 && args[0] == "vie" {
					ran++
					if !runsAsShown(t, dir, args[1:], strings.TrimSpace(want)) {
						t.Errorf("%s: %s", name, line)
					}
				}
			}
		}
	}
	if ran < 15 {
		t.Errorf("found only %d commands", ran)
	}
}

func runsAsShown(t *testing.T, dir string, args []string, want string) bool {
	cmd, rest, err := Command().Find(args)
	if err != nil || cmd.Annotations[keepsWork] != "" {
		cmd.InitDefaultVersionFlag()
		return err == nil && cmd.ParseFlags(rest) == nil
	}
	stdout, stderr, status := outcome(t, command(t, dir, args...))
	want, more := strings.CutSuffix(want, "…")
	if status != 0 || want != "" && strings.TrimSpace(stdout) != want && (!more || !strings.HasPrefix(stdout, want)) {
		t.Log(stdout, stderr)
		return false
	}
	return true
}

func TestTheManualNamesEveryFlag(t *testing.T) {
	pages := manualPages(t)
	root := Command()
	for _, cmd := range append(root.Commands(), root) {
		for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)`).FindAllStringSubmatch(cmd.Flags().FlagUsages(), -1) {
			if !strings.Contains(pages["commands.md"]+pages["ssh.md"], "`"+flag[1]) {
				t.Errorf("the manual lacks %s of %s", flag[1], cmd.Name())
			}
		}
	}
}

func ExampleMain() {
	status := Main(context.Background(), []string{"identify", "xq4_153"})
	fmt.Println(status)
	// Output:
	// Glider: spaceship, c/4 diagonal, period 4
	// xq4_153
	// Mod    2
	// Rules  B3aijn/S2ae3jnr to B2ikn34-r5-n678/S0234-k5678
	// 0
}
