package query

import (
	"math"
	"slices"
	"testing"
)

func TestRangesAsPeopleTypeThem(t *testing.T) {
	const endless = math.MaxInt64
	for text, want := range map[string]Range{
		"p30": {30, 30}, "P30..60": {30, 60}, "p30-60": {30, 60}, "p60..30": {30, 60}, "p30.": {30, 30},
		"p30..": {30, endless}, "p..60": {0, 60}, "period:30": {30, 30}, "period=30": {30, 30},
		"p<30": {0, 29}, "p<=30": {0, 30}, "p>30": {31, endless}, "period:>=30": {30, endless},
	} {
		q, err := Parse(text)
		if err != nil || q.Words != "" || !slices.Equal(q.Filters, []Filter{{Field: Period, Range: want}}) {
			t.Errorf("%s is read as %+v (%v)", text, q, err)
		}
	}
}

func TestFiltersAreTakenFromAmongTheWords(t *testing.T) {
	q, err := Parse(`Small by:"Dean Hickerson" c/4 year: note:Été size:20x9`)
	want := []Filter{
		{Field: Discoverer, Name: "dean hickerson"}, {Field: Velocity, Name: "c/4"},
		{Field: Size, Range: Range{0, 20}}, {Field: Breadth, Range: Range{0, 9}},
	}
	if err != nil || q.Words != "small note ete" || !slices.Equal(q.Filters, want) {
		t.Errorf("got %+v (%v)", q, err)
	}
}

func TestBadFilterIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"gun year:soon":            "year:soon: give a number or a range, such as 30, 30..60, ..60 or <60",
		"pop:99999999999999999999": "pop:99999999999999999999: that number is too large",
	} {
		_, err := Parse(text)
		if err == nil || err.Error() != want {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
