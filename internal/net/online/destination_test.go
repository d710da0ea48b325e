package online

import (
	"fmt"
	"testing"
)

func TestWhereAnAddressLeads(t *testing.T) {
	for text, want := range map[string]string{
		"ws://a":                `["ws://a"] "" ""`,
		"ws://rooms/rooms/den/": `["ws://rooms/rooms/den/"] "den" ""`,
		"ws://a/rooms/x%2Fy?region=eu#code=a%20b": `["ws://a/rooms/x%2Fy?region=eu"] "x/y" "a b"`,
		"ws://a, wss://b/rooms/den#code=1,2":      `["ws://a" "wss://b/rooms/den"] "den" "1,2"`,
		"ws://a/rooms/one,ws://b/rooms/two":       `["ws://a/rooms/one" "ws://b/rooms/two"] "one" ""`,
		"ws://a/rooms/salt,pepper":                `["ws://a/rooms/salt,pepper"] "salt,pepper" ""`,
		"steam:1,ws://b":                          `["steam:1,ws://b"] "" ""`,
	} {
		d := newDestination(text, Request{})
		if got := fmt.Sprintf("%q %q %q", d.urls, d.Room, d.Code); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
