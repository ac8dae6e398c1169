package words

import (
	"testing"
)

func TestParseInt(t *testing.T) {
	for text, want := range map[string]int64{"1000": 1000, "1,000": 1000, "1e9": 1e9, "2.5E3": 2500, "2^40": 1 << 40, "2**62": 1 << 62, "-2^3": -8, "+7": 7, "010": 10} {
		got, err := ParseInt(text)
		if got != want || err != nil {
			t.Errorf("%s is %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "x", "1.5", "2^63", "1e19", "1e-1", "2^", "0x10", "--1", "1/2", "9^9999", "."} {
		got, err := ParseInt(text)
		if err == nil {
			t.Errorf("%q is %d", text, got)
		}
	}
}

func TestNumbersAreWrittenToFit(t *testing.T) {
	for got, want := range map[string]string{
		Fit("1,234,567", 9): "1,234,567", Fit("1,234,567", 8): "1.23e6", Fit("1,730,765,619,511,610,185", 12): "1.731e18",
		Rate(0.25): "0.25/s", Rate(9.97): "10/s", Rate(99.9): "100/s", Rate(12345): "12,345/s",
	} {
		if got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestACommaInASizeMarksThousandsOrPartsTheSides(t *testing.T) {
	for text, want := range map[string][2]int64{
		"1,024": {1024, 1024}, "1,024x768": {1024, 768}, "2,500 × 1,200": {2500, 1200}, "1,500,000": {1500000, 1500000},
		"64,48": {64, 48}, "100,200": {100, 200}, "1, 500": {1, 500},
		"1,500": {}, "16,384": {}, "1,24x3": {},
	} {
		width, height, err := ParseSize(text)
		if [2]int64{width, height} != want || (err != nil) != (want[0] == 0) {
			t.Errorf("%q gives %dx%d and %v", text, width, height, err)
		}
	}
}
