// Package words turns figures and findings into the text that people read, and
// reads the numbers that they type. The editor and the commands share it, so that
// they say the same thing. It knows nothing of screens.
package words

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/lazy"
)

// Int writes n with separators.
func Int(n int64) string { return humanize.Comma(n) }

// Count writes c with separators.
func Count(c board.Count) string { return humanize.BigComma(c.Big()) }

// Fit shortens a number with separators to the given width, as 1.73e33.
func Fit(number string, width int) string {
	if len(number) <= width {
		return number
	}
	value, _ := strconv.ParseFloat(strings.ReplaceAll(number, ",", ""), 64)
	return strings.NewReplacer("e+0", "e", "e+", "e").Replace(strconv.FormatFloat(value, 'e', max(0, min(3, width-6)), 64))
}

// Plural writes a number and its noun: 1 cell, 2 cells.
func Plural(number, noun string) string {
	if number == "1" {
		return "1 " + noun
	}
	return number + " " + noun + "s"
}

// Cells writes a number of cells.
func Cells(c board.Count) string { return Plural(Count(c), "cell") }

// Point writes a place as x,y.
func Point(p board.Point) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

// Size writes the size of r as WxH.
func Size(r board.Rect) string { return fmt.Sprintf("%dx%d", r.Width(), r.Height()) }

// Rate writes generations a second.
func Rate(perSecond float64) string {
	if perSecond < 10 {
		return strconv.FormatFloat(perSecond, 'g', 2, 64) + "/s"
	}
	return Fit(Int(int64(perSecond+0.5)), 9) + "/s"
}

// Speed writes a speed that is asked for.
func Speed(s sim.Speed) string {
	if s == sim.FlatOut {
		return "flat out"
	}
	return Rate(float64(s))
}

// ParseInt reads a whole number up to 2^62 in size, such as 1000, 1,000, 1e9 or 2^40.
func ParseInt(text string) (int64, error) {
	plain := strings.ToLower(strings.NewReplacer(",", "", "_", "", " ", "", "**", "^").Replace(text))
	plain, negative := strings.CutPrefix(strings.TrimPrefix(plain, "+"), "-")
	base, exponent, isPower := strings.Cut(plain, "^")
	factor := "1"
	if !isPower {
		base = "10"
		factor, exponent, isPower = strings.Cut(plain, "e")
		if !isPower {
			exponent = "0"
		}
	}
	b, errBase := strconv.ParseUint(base, 10, 63)
	e, errExponent := strconv.ParseUint(strings.TrimPrefix(exponent, "+"), 10, 16)
	value, isNumber := new(big.Rat), factor != "" && strings.Trim(factor, "0123456789.") == ""
	if isNumber {
		_, isNumber = value.SetString(factor)
	}
	if errBase == nil && errExponent == nil && isNumber {
		power := new(big.Int).Exp(new(big.Int).SetUint64(b), new(big.Int).SetUint64(min(e, 200)), nil)
		value.Mul(value, new(big.Rat).SetInt(power))
		switch {
		case value.Cmp(big.NewRat(sim.MaxGeneration, 1)) > 0:
			return 0, fmt.Errorf("%s is beyond the limit of 2^62", strings.TrimSpace(text))
		case value.IsInt() && negative:
			return -value.Num().Int64(), nil
		case value.IsInt():
			return value.Num().Int64(), nil
		}
	}
	return 0, fmt.Errorf("%q is not a whole number such as 1000, 1e9 or 2^40", text)
}

// ParsePoint reads x,y.
func ParsePoint(text string) (board.Point, error) {
	parts := strings.Fields(strings.NewReplacer(",", " ", "(", " ", ")", " ").Replace(text))
	if len(parts) != 2 {
		return board.Point{}, fmt.Errorf("%q is not a place such as 12,-40", text)
	}
	x, err := ParseInt(parts[0])
	if err != nil {
		return board.Point{}, err
	}
	y, err := ParseInt(parts[1])
	return board.Point{X: x, Y: y}, err
}

var (
	// In these a comma can only mark the thousands: 1,024 or 1,500,000, or any beside an x.
	withThousands = lazy.Regexp(`^(\d{1,3},0\d\d|\d{1,3}(,\d{3}){2,}|(\d+|\d{1,3}(,\d{3})+)x(\d+|\d{1,3}(,\d{3})+))$`)
	// And these are as likely one number as two.
	oneOrTwoSides = lazy.Regexp(`^(\d,\d{3}|16,384|32,768|65,536)$`)
)

// ParseSize reads WxH or W,H, or one number for a square.
func ParseSize(text string) (width, height int64, err error) {
	sides := strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text)
	oneNumber, twoNumbers := strings.ReplaceAll(sides, ",", ""), strings.ReplaceAll(sides, ",", "x")
	switch {
	case withThousands().MatchString(sides):
		sides = oneNumber
	case oneOrTwoSides().MatchString(sides) && !strings.Contains(text, ", "):
		return 0, 0, fmt.Errorf("%q could be one number or two; write %s or %s", text, oneNumber, twoNumbers)
	default:
		sides = twoNumbers
	}
	w, h, both := strings.Cut(sides, "x")
	if !both {
		h = w
	}
	width, errWidth := strconv.ParseInt(w, 10, 62)
	height, errHeight := strconv.ParseInt(h, 10, 62)
	if errWidth != nil || errHeight != nil || width < 1 || height < 1 {
		return 0, 0, fmt.Errorf("%q is not a size such as 64x48", text)
	}
	return width, height, nil
}

// ParseDensity reads a fraction or a percentage: 0.51 or 51%.
func ParseDensity(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	if percent {
		number += "e-2"
	}
	density, err := strconv.ParseFloat(number, 64)
	if err != nil || !(density >= 0 && density <= 1) {
		return 0, fmt.Errorf("%q is not a density from 0 to 1, such as 0.51 or 51%%", text)
	}
	return density, nil
}

// ParseSpeed reads generations a second, or max.
func ParseSpeed(text string) (sim.Speed, error) {
	if text == "max" || text == "flat out" {
		return sim.FlatOut, nil
	}
	speed, err := strconv.ParseFloat(strings.TrimSuffix(text, "/s"), 64)
	if err != nil || !(speed >= 0.25 && speed <= 1e9) {
		return 0, fmt.Errorf("%q is not a speed: give generations a second, from 0.25 to 1e9, or max", text)
	}
	return sim.Speed(speed), nil
}
