package reading

import (
	"vie/sim/lazy"
)

var generationHeading = lazy.Regexp(`(?i)^[^\pL\d]*(?:g.{1,2}n.{1,2}ration|gen|it.{1,2}ration|step|tick|turn|round)[\s:=#,;._"]*(\d{1,18})\b(.*)`)

// LongestHeading spares regular expressions the long lines.
const LongestHeading = 200

// GenerationHeading returns the number in a line like "Generation 5", and what follows it.
// Plaintext's comments may say so of a pattern that is meant to start at 0.
func GenerationHeading(line []byte) (digits, rest []byte, found bool) {
	if len(line) == 0 || len(line) >= LongestHeading || line[0] == '!' {
		return nil, nil, false
	}
	match := generationHeading().FindSubmatch(line)
	if match == nil {
		return nil, nil, false
	}
	return match[1], match[2], true
}
