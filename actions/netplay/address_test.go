//go:build !js

package netplay

import (
	"net/http"
	"testing"
)

func TestAClientsAddressComesFromTheProxysHeaderOnlyIfThatIsNamed(t *testing.T) {
	for _, c := range []struct {
		header string
		sent   []string
		want   string
	}{
		{"", []string{"192.0.2.1"}, "127.0.0.1"},
		{"x-forwarded-for", nil, "127.0.0.1"},
		{"x-forwarded-for", []string{"192.0.2.1", "192.0.2.2, 192.0.2.3"}, "192.0.2.3"},
		{"X-Forwarded-For", []string{"[2001:db8::1]:443"}, "2001:db8::1"},
	} {
		request := &http.Request{RemoteAddr: "127.0.0.1:5000", Header: http.Header{"X-Forwarded-For": c.sent}}
		if got := (&webListener{header: c.header}).addressOf(request); got != c.want {
			t.Errorf("with %q named and %q sent, it is %s, want %s", c.header, c.sent, got, c.want)
		}
	}
}
