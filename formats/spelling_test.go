package formats_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"vie/formats"
)

// rPentominoes holds one pattern in every format, each as a clean file.
func rPentominoes() map[string]string {
	return map[string]string{
		"RLE":        "#N R\nx = 3, y = 3, rule = B3/S23\nb2o$2o$\nbo!\n",
		"bare RLE":   "b2o$2o$bo!\n",
		"RLE in x":   "x = 3, y = 3\nb2x$2y$bo!\n",
		"plaintext":  "!Name: R\n.OO\nOO\n.O\n",
		"stars":      ".**\n**.\n.*.\n",
		"hashes":     ".##\n##.\n.#.\n",
		"digits":     "0 1 1\n1 1 0\n0 1 0\n",
		"blocks":     ".██\n██.\n.█.\n",
		"Life 1.05":  "#Life 1.05\n#N\n#P 0 0\n.**\n#P 0 1\n**\n.*\n",
		"Life 1.06":  "#Life 1.06\n1 0\n2 0\n0 1\n1 1\n1 2\n",
		"macrocell":  "[M2] (golly 3.3)\n#R B3/S23\n.**$**$.*$\n4 0 0 0 1\n",
		"MCell":      "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .2A$2A\n#L $.A\n",
		"apgcode":    "xs5_271\n",
		"matrix":     "[[0, 1, 1],\n [1.0, true, 0],\n [0, 1, 0]]\n",
		"data":       "{\n\"data\": [[0, 1, 1], [1, 1, 0], [0, 1, 0]]\n}\n",
		"dblife":     "! R\n.2O\n2O\n.O\n",
		"CSV":        "0,1,1\n1,1,0\n0,1,0\n",
		"dashes":     "-XX\nXX-\n-X-\n",
		"pairs":      "1 0\n2 0\n0 1\n1 1\n1 2\n",
		"tuples":     "[(1, 0), (2, 0),\n(0, 1), (1, 1), (1, 2)]\n",
		"points":     "[{\"x\": 1, \"y\": 0}, {\"x\": 2, \"y\": 0},\n{\"x\": 0, \"y\": 1}, {\"x\": 1, \"y\": 1}, {\"x\": 1, \"y\": 2}]\n",
		"an address": "https://catagolue.hatsya.com/object/xs5_271/b3s23\n",
		"saved JSON": "{\"format\": \"vie\", \"version\": 1,\n\"cells\": [[1, 0], [2, 0], [0, 1], [1, 1], [1, 2]]}\n",
	}
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEveryFormatSurvivesBeingSavedAndPasted(t *testing.T) {
	replacing := func(old, with string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, old, with) }
	}
	between := func(before, after string) func(string) string {
		return func(s string) string { return before + strings.TrimSuffix(s, "\n") + after }
	}
	eachLine := func(prefix string) func(string) string {
		return func(s string) string { return prefix + strings.ReplaceAll(s, "\n", "\n"+prefix) }
	}
	for change, apply := range map[string]func(string) string{
		"no last line end": between("", ""),
		"CRLF":             replacing("\n", "\r\n"),
		"CR":               replacing("\n", "\r"),
		"CRLF twice":       replacing("\n", "\r\r\n"),
		"trailing spaces":  replacing("\n", " \t\n"),
		"no-break spaces":  replacing(" ", "\u00a0"),
		"a BOM":            between("\ufeff", "\n"),
		"a DOS end mark":   between("", "\r\n\x1a"),
		"blank lines":      between("\n\n", "\n\n\n"),
		"UTF-16":           func(s string) string { return inUTF16(binary.LittleEndian, "\ufeff"+s) },
		"UTF-16BE":         func(s string) string { return inUTF16(binary.BigEndian, "\ufeff"+s) },
		"gzip":             zipped,
		"capitals": func(s string) string {
			return strings.NewReplacer(`"VIE"`, `"vie"`, "TRUE", "true").Replace(strings.ToUpper(s))
		},
		"indentation":    eachLine("    "),
		"a quoted mail":  eachLine("> > "),
		"a forum's tags": between("[code]", "[/code]"),
		"a fence":        between("```life\n", "\n```\n"),
		"HTML":           between(`<pre class="x"><code>`, "</code></pre>"),
		"a post":         between("Look at this one:\n\n", "\n\nIt runs for ages!\n"),
	} {
		for name, text := range rPentominoes() {
			t.Run(name+" with "+change, func(t *testing.T) {
				p, _ := decode(t, apply(text), formats.Options{})
				wantPicture(t, p.World.Board, ".OO OO. .O.")
			})
		}
	}
}
