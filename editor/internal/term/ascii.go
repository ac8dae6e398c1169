package term

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// lookalikes holds the runes that the ranges in toASCII would get wrong or miss.
var lookalikes = byRune(map[rune]string{
	' ':  "\u00a0\u2009\u202f⠀",
	'-':  "─━┄┅┈┉╌╍╴╶╸╺╼╾‐‑‒–—―−↔⇔",
	'=':  "═≡",
	'|':  "│┃┆┇┊┋╎╏║╵╷╹╻╽╿▏▎▕¦↕⇕‖⏸",
	'/':  "╱÷↗↙",
	'\\': "╲↖↘",
	'<':  "←⇐◀◂◄◁‹«≤❮↵⏎⏴⬅⇠⇤↩↶↺⟵❰",
	'>':  "→⇒▶▸►▷›»≥❯⏵➜➔➤⇢⇥↪↷↻⟶❱",
	'^':  "↑⇑▲▴△⇧▵⏶⬆⇡⌃",
	'v':  "↓⇓▼▾▽▿⏷⬇⇣⌄",
	'.':  "·∙⋅…⋯░",
	':':  "▒⋮",
	'%':  "▓",
	'"':  "▀“”„",
	'\'': "▘▝▔‘’′",
	',':  "▖▗",
	'_':  "▁▂▃▄␣",
	'x':  "×✗✘✕╳☒",
	'*':  "•●◉◆★∗",
	'o':  "○◦◇□°☐◯",
	'#':  "■▪◼",
	'+':  "✓✔☑±",
	'~':  "≈∞",
	'!':  "⚠≠",
	'2':  "²",
	'3':  "³",
	'u':  "µ",
})

func byRune(groups map[rune]string) map[rune]rune {
	table := make(map[rune]rune)
	for ascii, group := range groups {
		for _, r := range group {
			table[r] = ascii
		}
	}
	return table
}

// toASCII returns the ASCII character that best stands in for r.
func toASCII(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	if r == '█' {
		return '#' // thousands in a frame, so spared the map
	}
	ascii, ok := lookalikes[r]
	if ok {
		return ascii
	}
	switch {
	case r >= '─' && r <= '╿':
		return '+'
	case r >= '▀' && r <= '▟':
		return '#'
	case r >= '⠀' && r <= '⣿':
		return ':'
	}
	// A letter with an accent decomposes into the bare letter first.
	parts := norm.NFD.PropertiesString(string(r)).Decomposition()
	if len(parts) > 0 && parts[0] < utf8.RuneSelf {
		return rune(parts[0])
	}
	return '?'
}
