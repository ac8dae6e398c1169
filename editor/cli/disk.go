package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/formats"
)

type diskKey struct{}

// withDisk starts the clock for the files of a command: see disk.
func withDisk(ctx context.Context) context.Context {
	folder := store.Folder{Recovery: recoveryFolder(), Guard: &store.Guard{}}
	return context.WithValue(ctx, diskKey{}, folder.WithContext(outlasting(ctx, writeDeadline)))
}

func recoveryFolder() store.Recovery { return store.Recovery{Folder: config.RecoveryFolder()} }

// disk returns where a command writes its files. It keeps what they replace, and refuses what
// looks like a slip. After a signal it works a moment longer, so that an interrupted run can
// keep the board that it reached.
func disk(cmd *cobra.Command) store.Folder {
	folder, _ := cmd.Context().Value(diskKey{}).(store.Folder)
	folder.Force, _ = cmd.Flags().GetBool("force") // false where there is no such flag
	return folder
}

// writesFile annotates a command that writes a file, and has no -o.
const writesFile = "writes-file"

// addForce gives --force to every command in a tree that writes a file.
func addForce(cmd *cobra.Command) {
	for _, below := range cmd.Commands() {
		addForce(below)
	}
	if cmd.RunE == nil || cmd.Flags().Lookup("output") == nil && cmd.Annotations[writesFile] == "" {
		return
	}
	cmd.Flags().Bool("force", false, "replace a file of another kind, the source with less, or a file of which no copy can be kept")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := checkOutput(cmd)
		if err == nil {
			err = run(cmd, args)
		}
		failed, isFailure := errors.AsType[failure](err)
		if isFailure && errors.Is(failed.error, store.ErrCannotKeep) {
			return failure{fmt.Errorf("%w; %w", failed.error, store.ErrNeedsForce)}
		}
		return err
	}
}

// checkOutput fails before the work is done, if -o will be refused after it.
func checkOutput(cmd *cobra.Command) error {
	path, _ := cmd.Flags().GetString("output")
	format, _, notPattern := formats.FormatOf(path)
	if notPattern != nil {
		return nil //nolint:nilerr // the command says what is wrong with the name.
	}
	if err := disk(cmd).MayReplace(path, store.Kind(format)); err != nil {
		return failure{err}
	}
	return nil
}
