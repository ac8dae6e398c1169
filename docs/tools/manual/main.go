// Command manual writes the man pages and the shell completions into a folder, for
// the release build.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra/doc"

	"vie/editor/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manual FOLDER")
	}
	root, man, completions := cli.Command(), filepath.Join(os.Args[1], "man"), filepath.Join(os.Args[1], "completions")
	err := errors.Join(
		os.MkdirAll(man, 0o755),
		os.MkdirAll(completions, 0o755),
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "vie", Manual: "The vie manual"}, man),
		tidyFlags(man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "vie.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_vie")),
		root.GenFishCompletionFile(filepath.Join(completions, "vie.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "vie.ps1")),
	)
	if err != nil {
		log.Fatal(err)
	}
}

// tidyFlags rewrites cobra's --json[=false] as --json, and --rule= as --rule=VALUE.
func tidyFlags(folder string) error {
	const value = "\\fP=\\fIVALUE\\fP\n"
	tidy := strings.NewReplacer("[=false]\n", "\n", "\\fP=\n", value, "\\fP=\"\"\n", value)
	pages, err := filepath.Glob(filepath.Join(folder, "*.1"))
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			return err
		}
		if err := os.WriteFile(page, []byte(tidy.Replace(string(text))), 0o644); err != nil {
			return err
		}
	}
	return err
}
