package main

import (
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/testkit/fixturetest"
)

func TestTheFixturesOfEarlierReleases(t *testing.T) {
	t.Parallel()
	fixturetest.Check(t, config())
}

func BenchmarkRollback(b *testing.B) {
	fixturetest.BenchRollback(b, func() *apptest.Game { return apptest.Start(b, config(), "--restore", "testdata/format1.save") })
}
