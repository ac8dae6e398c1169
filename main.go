// Command vie is a Game of Life editor for the terminal.
package main

import (
	"os"

	"vie/editor/cli"
)

func main() { os.Exit(cli.Main(cli.Interruptible(), os.Args[1:])) }
