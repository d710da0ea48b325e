package main

import (
	"testing"

	"github.com/trellis/trellis/internal/testkit/fixturetest"
)

func TestTheFixturesOfEarlierReleases(t *testing.T) {
	t.Parallel()
	fixturetest.Check(t, config())
}
