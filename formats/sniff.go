package formats

// A signature is how a format is recognised, and what reads it.
type signature struct {
	name  Format
	opens func(line []byte) bool
	read  func(d *decoder, start int) error // start is the offset of the line that opens it
}

// signatures ranks the formats by how surely one line gives them away. A row of
// dots may be prose, so it only counts where no line is a header.
func signatures() [][]signature {
	return [][]signature{
		{
			{RLE, isRLEHeader, (*decoder).readRLE},
			{JSON, opensJSON, (*decoder).readJSON},
			{Macrocell, opensMacrocell, (*decoder).readMacrocell},
			{MCell, opensMCell, (*decoder).readMCell},
		},
		{{RLE, hidesRLEHeader, (*decoder).readRLEInProse}},
		{{Macrocell, isMacrocellNode, (*decoder).readBareMacrocell}},
		{{RLE, holdsRuns, (*decoder).readBareRLE}},
		{{Life106, opensLife, (*decoder).readLife}},
		{{Apgcode, isApgcodeLine, (*decoder).readApgcode}},
		{{Plaintext, isPictureRow, (*decoder).readPlaintext}},
	}
}

// sniff returns the format of the text, and the offset of the line that shows it.
func sniff(text []byte) (format signature, start int, found bool) {
	for _, rank := range signatures() {
		for l := range filledLines(text, 0) {
			for _, format := range rank {
				if format.opens(l.text) {
					return format, l.at, true
				}
			}
		}
	}
	return signature{}, 0, false
}
