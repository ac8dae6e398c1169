package rulefile

import (
	"slices"
	"strings"
)

var headings = []string{"@RULE", "@TABLE", "@TREE", "@COLORS", "@NAMES", "@ICONS"}

// strict respells the lines that vie reads and Golly refuses, so that a table can be written
// out as it is held. It leaves every other line alone.
func strict(text string) string {
	var out strings.Builder
	inTable, hasVariables := false, false
	for raw := range strings.Lines(text) {
		content, comment, _ := strings.Cut(strings.TrimSuffix(raw, "\n"), "#")
		content = strings.TrimSpace(content)
		words, respelled := strings.Fields(content), content
		switch {
		case content == "":
		case content[0] == '@':
			heading := strings.ToUpper(words[0])
			inTable = heading == "@TABLE"
			if heading == "@RULE" && len(words) > 1 {
				raw = heading + " " + words[1] + "\n"
			} else if slices.Contains(headings, heading) {
				raw = heading + "\n"
			}
		case !inTable:
		case strings.Contains(content, ":"):
			respelled = strictSetting(content)
		case strings.EqualFold(words[0], "var"):
			respelled, hasVariables = "var"+strings.ReplaceAll(content[len("var"):], "\t", " "), true
		case !strings.Contains(content, ","):
			respelled = strictTransition(words, hasVariables)
		}
		if respelled != content {
			raw = strings.TrimSuffix(respelled+" #"+comment, " #") + "\n"
		}
		out.WriteString(raw)
	}
	return out.String()
}

func strictSetting(content string) string {
	key, value, _ := strings.Cut(content, ":")
	key = strings.Replace(strings.ToLower(strings.TrimSpace(key)), "neighbourhood", "neighborhood", 1)
	if key == "symmetries" {
		value = strings.ToLower(value)
	}
	for _, hood := range neighbourhoods {
		if name := strings.TrimSpace(value); strings.EqualFold(name, hood.name) {
			value = strings.Replace(value, name, hood.name, 1)
		}
	}
	return key + ":" + value
}

// strictTransition puts in commas. Golly does without them only between single digits, in a
// table that has no variables.
func strictTransition(words []string, hasVariables bool) string {
	const longestState = 3
	isPacked := strings.Trim(words[0], "0123456789") == "" && len(words[0]) > longestState
	switch {
	case isPacked && hasVariables:
		return strings.Join(strings.Split(words[0], ""), ",")
	case isPacked:
		return strings.Join(words, " ")
	}
	return strings.Join(words, ",")
}
