package term

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// mouseOf decodes a report in either encoding. It returns nil for anything else.
func mouseOf(sequence []byte) *tcell.EventMouse {
	raw, ok := bytes.CutPrefix(sequence, []byte(oldMouse))
	if ok {
		return mouseEvent(int(raw[0])-' ', int(raw[1])-' ', int(raw[2])-' ', false)
	}
	final := sequence[len(sequence)-1]
	params, ok := strings.CutPrefix(string(sequence[:len(sequence)-1]), csi+"<")
	fields := strings.Split(params, ";")
	if !ok || len(fields) != 3 || final != 'M' && final != 'm' {
		return nil
	}
	var numbers [3]int
	for i, field := range fields {
		n, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			return nil
		}
		numbers[i] = int(n)
	}
	return mouseEvent(numbers[0], numbers[1], numbers[2], final == 'm')
}

func mouseEvent(code, column, row int, released bool) *tcell.EventMouse {
	const shift, alt, ctrl, wheel, extra = 4, 8, 16, 64, 128
	buttons := [...]tcell.ButtonMask{tcell.ButtonPrimary, tcell.ButtonMiddle, tcell.ButtonSecondary, tcell.ButtonNone}
	if code&wheel != 0 {
		buttons = [...]tcell.ButtonMask{tcell.WheelUp, tcell.WheelDown, tcell.WheelLeft, tcell.WheelRight}
	}
	button := buttons[code&3]
	if code&extra != 0 {
		return nil
	}
	if released {
		button = tcell.ButtonNone
	}
	var mods tcell.ModMask
	if code&shift != 0 {
		mods |= tcell.ModShift
	}
	if code&alt != 0 {
		mods |= tcell.ModAlt
	}
	if code&ctrl != 0 {
		mods |= tcell.ModCtrl
	}
	return tcell.NewEventMouse(max(column, 1)-1, max(row, 1)-1, button, mods)
}
