package main

import (
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/fixturetest"
)

func TestTheFixturesOfEarlierReleases(t *testing.T) {
	t.Parallel()
	fixturetest.Check(t, app.Config{Files: files, Scene: "main.toml", Components: []ect.Definition{ect.Define(Move{})}})
}
