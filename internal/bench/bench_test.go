package main

import (
	"strings"
	"testing"
)

func TestEverySideComputesTheSame(t *testing.T) {
	for _, c := range contests([]int{200}, 50) {
		if _, err := c.run(1); err != nil {
			t.Error(err)
		}
	}
}

func TestASideThatComputesSomethingElseIsCaught(t *testing.T) {
	c := contest{"move", "an entity", 10, func() []side { return []side{trellisMove(starts(10)), arkFollow(starts(10))} }}
	if _, err := c.run(1); err == nil || !strings.HasPrefix(err.Error(), "move: Ark computed ") {
		t.Errorf("the error is %v", err)
	}
}

func TestAnEntityOfTwoComponentsFitsIn600Bytes(t *testing.T) {
	if got := bytesPerEntity(10_000); got > 600 || got < 100 {
		t.Errorf("it takes %.0f bytes", got)
	}
}
