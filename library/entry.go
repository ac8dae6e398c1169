package library

import (
	"vie/library/internal/index"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// An Entry is one pattern of a Library. Of a user's file only the ID, Name, Category
// and Path are known until it is indexed: its Kind is then no longer "". Its Rule may
// be the zero Rule even so, and Load gives the true one.
type Entry struct {
	ID          string // unique in its Library
	Name        string
	Aliases     []string
	Category    string
	Description string
	Discoverer  string // "" and 0 where no source says
	Year        int

	Rule          rule.Rule // with its birth delay
	Kind          identify.Kind
	Population    int64 // the cells that are not empty
	Width, Height int64
	Period        int64       // also of a gun, a puffer, a rake, a replicator, a highway or a conduit's oscillators
	Drift         board.Point // how far it moves in one Period
	Lifespan      int64       // the generation in which it settles, dies or starts its highway
	Apgcode       string      // of a still life, an oscillator or a spaceship
	Conduit       Conduit     // the zero Conduit, unless it is a conduit or a reflector

	// Path is a user's file, or "" for a built-in entry. For a file in an archive it
	// is the archive's path followed by the file's.
	Path string

	stem        string // the name of a user's file, without its extensions
	archive     string
	member      string // the file's name in the archive, or among the built-in ones
	memberStamp index.Stamp

	ruleName    string
	role        role
	makes       string // what a synthesis builds: an ID, or for a user's file an apgcode
	leaves      int64  // the population at the end of the Lifespan
	fingerprint string
}

// A Conduit is what an entry does to a signal: a small, moving reaction such as a
// glider or a Herschel. The entry holds one signal on its way in.
type Conduit struct {
	Input      string   // "glider", "Herschel", "B-heptomino" and so on
	Outputs    []string // one for each signal that leaves
	Delay      int64    // the generation in which the last of those is there
	RepeatTime int64    // signals may follow each other at this interval, or any longer one
	Divides    int64    // if above 1, only the first of every so many signals comes out

	spareGliders int // that escape beside an output which is no ship
	// How a Herschel that comes out lies, as seen by the one that went in.
	turn   string
	offset board.Point
}

// A role is what an entry does, where its Kind does not say. Tests prove each.
type role string

const (
	puffer     role = "puffer"
	rake       role = "rake"
	eater      role = "eater"
	reflector  role = "reflector"
	conduit    role = "conduit"
	gate       role = "gate"
	synthesis  role = "synthesis"
	replicator role = "replicator"
)

func (e *Entry) isBuiltIn() bool { return e.Path == "" }

func (e *Entry) isConduit() bool { return e.Conduit.Input != "" }
