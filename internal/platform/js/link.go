package js

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/trellis/trellis/internal/net/online"
)

// link is what the address of a page asks of the game. Anyone can write an address, so it gives no flag but these.
type link struct {
	join, token string
	stranger    string // the servers' hosts, but for the page's own
}

// parseLink reads join, token and a room's code from the query or the fragment of a page's address. The fragment is sent to no web server.
func parseLink(address string) (l link, err error) {
	page, err := url.Parse(address)
	if err != nil {
		return l, nil //nolint:nilerr // The browser has opened it, and it asks for nothing that can be read.
	}
	query := page.Query()
	fragment, _ := url.ParseQuery(page.EscapedFragment())
	l.join, l.token = cmp.Or(fragment.Get("join"), query.Get("join")), cmp.Or(fragment.Get("token"), query.Get("token"))
	if l.join == "" { // The token is then for the server that the page names.
		return l, nil
	}
	var strangers []string
	for _, address := range online.SplitURLs(l.join) {
		server, err := url.Parse(address)
		// A browser takes a backslash for a slash, and would so dial another host than the one that is read here.
		if err != nil || server.Scheme != "ws" && server.Scheme != "wss" || server.Hostname() == "" || server.User != nil || strings.Contains(address, `\`) {
			return link{}, fmt.Errorf("the address asks to join %.80q; give ?join=ws://host:port or ?join=wss://host:port", l.join)
		}
		if !strings.EqualFold(server.Hostname(), page.Hostname()) {
			strangers = append(strangers, server.Host)
		}
	}
	l.stranger = strings.Join(strangers, " and ")
	if code := fragment.Get("code"); code != "" {
		l.join += "#code=" + url.PathEscape(code)
	}
	return l, nil
}
