package ui

import (
	"vie/editor/internal/homework"
	"vie/editor/internal/ui/dialog/verdict"
)

func (h host) ShowVerdict(report homework.Report) { h.dialogs.push(verdict.New(h.kit, report), false) }
