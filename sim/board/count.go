package board

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// A Count is an exact number of cells. It has 128 bits, enough for the whole
// plane. Counts compare with ==, and are whole numbers in JSON.
type Count struct{ hi, lo uint64 }

// CountOf returns n as a Count.
func CountOf(n uint64) Count { return Count{lo: n} }

// Add returns c + d.
func (c Count) Add(d Count) Count {
	lo, carry := bits.Add64(c.lo, d.lo, 0)
	return Count{c.hi + d.hi + carry, lo}
}

// Sub returns c - d, where d is no more than c.
func (c Count) Sub(d Count) Count {
	lo, borrow := bits.Sub64(c.lo, d.lo, 0)
	return Count{c.hi - d.hi - borrow, lo}
}

// Compare returns -1, 0 or 1 as c is less than, equal to or more than d.
func (c Count) Compare(d Count) int {
	return cmp.Or(cmp.Compare(c.hi, d.hi), cmp.Compare(c.lo, d.lo))
}

// IsZero reports whether c is 0.
func (c Count) IsZero() bool { return c == Count{} }

// Int64 returns c, or the largest int64 if c is larger.
func (c Count) Int64() int64 {
	if c.hi != 0 || c.lo > math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(c.lo)
}

// Float returns c, rounded.
func (c Count) Float() float64 { return math.Ldexp(float64(c.hi), 64) + float64(c.lo) }

// Big returns c as a big.Int.
func (c Count) Big() *big.Int {
	n := new(big.Int).SetUint64(c.hi)
	return n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(c.lo))
}

// String returns c in decimal.
func (c Count) String() string {
	if c.hi == 0 {
		return strconv.FormatUint(c.lo, 10)
	}
	return c.Big().String()
}

// MarshalJSON writes c in full.
func (c Count) MarshalJSON() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalJSON reads a whole number.
func (c *Count) UnmarshalJSON(text []byte) error {
	if len(text) <= len("340282366920938463463374607431768211455") {
		n, ok := new(big.Int).SetString(string(text), 10)
		if ok && n.Sign() >= 0 && n.BitLen() <= 128 {
			c.lo = new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
			c.hi = n.Rsh(n, 64).Uint64()
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a count of cells", text)
}
