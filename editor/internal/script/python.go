package script

import (
	"fmt"
	"math"
	"strconv"

	starlarkmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"vie/sim/lazy"
)

// fromPython returns the names of Python's that Starlark lacks, and that a script which
// counts things and prints a table would miss.
func fromPython() starlark.StringDict {
	return starlark.StringDict{
		"sum": builtin("sum", sum), "round": builtin("round", round), "format": builtin("format", format),
		"math": starlarkmath.Module,
	}
}

func sum(given arguments) (total starlark.Value, err error) {
	var values starlark.Iterable
	total = starlark.MakeInt(0)
	if err := given("values", &values, "start?", &total); err != nil {
		return nil, err
	}
	for value := range starlark.Elements(values) {
		total, err = starlark.Binary(syntax.PLUS, total, value)
		if err != nil {
			return nil, err
		}
	}
	return total, nil
}

// round takes a half to the even side, and gives an int unless it is asked for digits.
func round(given arguments) (starlark.Value, error) {
	var number, digits starlark.Value
	if err := given("x", &number, "digits??", &digits); err != nil {
		return nil, err
	}
	var places uint8
	if digits != nil && starlark.AsInt(digits, &places) != nil {
		return nil, fmt.Errorf("the digits are %s, and must be a whole number from 0 to 255", digits)
	}
	switch x := number.(type) {
	case starlark.Int:
		return x, nil
	case starlark.Float:
		if digits == nil {
			return starlark.NumberToInt(starlark.Float(math.RoundToEven(float64(x))))
		}
		rounded, err := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'f', int(places), 64), 64)
		return starlark.Float(rounded), err
	}
	return nil, fmt.Errorf("got %s, want a number", number.Type())
}

// formatSpec is the part of Python's that makes columns: a side, a width, and decimals.
var formatSpec = lazy.Regexp(`^([<>]?)([1-9]\d{0,3})?(?:([ds]?)|(\.\d\d?)?(f))$`)

func format(given arguments) (starlark.Value, error) {
	var value starlark.Value
	var spec string
	if err := given("value", &value, "spec?", &spec); err != nil {
		return nil, err
	}
	parts := formatSpec().FindStringSubmatch(spec)
	if parts == nil {
		return nil, fmt.Errorf(`%q is not a side, a width and decimals, as in "<12", ">8" or "8.2f"`, spec)
	}
	side, width, decimals, kind := parts[1], parts[2], parts[4], parts[3]+parts[5]
	number, isNumber := starlark.AsFloat(value)
	_, isInt := value.(starlark.Int)
	text, isString := starlark.AsString(value)
	switch {
	case kind == "f" && !isNumber || kind == "d" && !isInt:
		return nil, fmt.Errorf("%q does not fit a %s", spec, value.Type())
	case kind == "f":
		text = fmt.Sprintf("%"+decimals+"f", number)
	case !isString:
		text = value.String()
	}
	if side == "<" || side == "" && !isNumber {
		width = "-" + width
	}
	return starlark.String(fmt.Sprintf("%"+width+"s", text)), nil
}
