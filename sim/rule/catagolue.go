package rule

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"vie/sim/lazy"
)

// Catagolue spells a wide rule with spans, as in r5b34t45s34t58, or with sets in
// hexadecimal, as in r2b60s38. A g and a number before either give its states.
var (
	catagolueSpans = lazy.Regexp(`^(?:g(\d+))?r(\d+)b(\d+)t(\d+)s(\d+)t(\d+)$`)
	catagolueSets  = lazy.Regexp(`^(?:g(\d+))?r(\d)b([\da-f]{1,90})s([\da-f]{1,90})(z?)$`)
)

// fromCatagolue returns Golly's spelling of such a rule.
func fromCatagolue(lower string) (spelling string, found bool) {
	if m := catagolueSpans().FindStringSubmatch(lower); m != nil {
		return fmt.Sprintf("R%s,C%s,M1,S%s..%s,B%s..%s,NM", m[2], cmp.Or(m[1], "0"), m[5], m[6], m[3], m[4]), true
	}
	m := catagolueSets().FindStringSubmatch(lower)
	if m == nil {
		return "", false
	}
	survivals := countsIn(m[4])
	if m[5] == "z" { // it survives alone, for which the set has no bit
		survivals = "0," + survivals
	}
	return fmt.Sprintf("R%s,C%s,S%s,B%s", m[2], cmp.Or(m[1], "0"), survivals, countsIn(m[3])), true
}

// countsIn lists the counts of a set whose lowest bit stands for one neighbour.
func countsIn(hexadecimal string) string {
	set, _ := new(big.Int).SetString(hexadecimal, 16)
	var counts []string
	for bit := range set.BitLen() {
		if set.Bit(bit) == 1 {
			counts = append(counts, fmt.Sprint(bit+1))
		}
	}
	return strings.Join(counts, ",")
}
