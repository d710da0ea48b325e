package main

import (
	"runtime"
	"testing"
)

func TestTheCommittedFilesAreWhatItMakes(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("fused multiply-adds round differently")
	}
	if stale := files().Stale(".."); len(stale) > 0 {
		t.Errorf("%q are stale; run go generate", stale)
	}
}
