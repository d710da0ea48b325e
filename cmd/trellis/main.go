// Trellis is the game with no components of its own: it runs and checks scenes made of built-ins.
package main

import (
	"os"

	"github.com/trellis/trellis/internal/host"
)

func main() {
	host.NewProgram("trellis", host.Config{Title: "Trellis"}, os.Stdout, os.Stderr).Exit()
}
