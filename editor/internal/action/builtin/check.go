package builtin

import (
	"context"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/homework"
	"vie/editor/internal/job"
	"vie/formats"
)

// checkRun holds a program's generations to the board's rule and birth delay, unless the
// files name their own. It leaves the board as it is.
func checkRun(c *action.Call, files argument.Path) (action.Result, error) {
	task := homework.Task{Folder: c.Workspace.Folder, Names: []string{string(files)}, Rule: c.Tab.World().Rule}
	report, err := action.Await(c, action.Everything, "Checking "+string(files), action.Reading, func(ctx context.Context, share job.Share) (homework.Report, error) {
		if _, err := task.Folder.Stat(string(files)); err != nil && strings.TrimSpace(string(files)) != "" {
			task.Names = strings.Fields(string(files))
		}
		task.Options = formats.Options{Memory: share.Memory}
		return homework.Check(ctx, task)
	})
	if err != nil {
		return action.Result{}, err
	}
	c.Host.ShowVerdict(report)
	return action.Result{Text: strings.TrimSuffix(report.Headline(), "."), Warnings: report.Warnings}, nil
}
