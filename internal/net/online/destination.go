package online

import (
	"errors"
	"net/url"
	"slices"
	"strings"
)

// Want is what a client asks of a server with rooms.
type Want string

// The wants.
const (
	Enter Want = ""     // the room, which is made if it is missing; with no name, any with a free seat
	Visit Want = "join" // a room that is there
	Make  Want = "make" // a new room; with no name, the server picks one
	List  Want = "list" // the open rooms
)

// Request is the part of a hello that concerns rooms. A server with none lets in those who want to [Enter].
type Request struct {
	Want Want   `json:"want,omitempty"`
	Room string `json:"room,omitempty"`
	Code string `json:"code,omitempty"`
	// Server is what the client has dialled, without the room.
	Server string `json:"server,omitempty"`
}

const roomsPath = "/rooms/"

// errMistypedCode keeps a slip from making a public room, whose name may even show the code.
var errMistypedCode = errors.New("write a private room as ws://HOST/rooms/NAME#code=CODE, and a # in a name as %23")

// maxOthers is how many hosts a client is told of.
const maxOthers = 8

// destination is where a client connects to: one host after another, of those that it was given and then those that it has been told of.
type destination struct {
	Request
	urls  []string
	given int // how many of the urls
	next  int
	fault error // in the text that it was read from
}

// SplitURLs cuts a list of WebSocket URLs at its commas. Any other text is one address.
func SplitURLs(text string) (urls []string) {
	for part := range strings.SplitSeq(text, ",") {
		trimmed := strings.TrimSpace(part)
		if len(urls) == 0 || isWebSocket(urls[0]) && isWebSocket(trimmed) {
			urls = append(urls, trimmed)
		} else {
			urls[len(urls)-1] += "," + part
		}
	}
	if len(urls) == 1 {
		return []string{text}
	}
	return urls
}

func isWebSocket(text string) bool {
	return strings.HasPrefix(text, "ws://") || strings.HasPrefix(text, "wss://")
}

// newDestination reads URLs such as ws://host/rooms/NAME#code=CODE. The first to name a room counts, unless the request has one.
func newDestination(text string, r Request) destination {
	d := destination{Request: r}
	for _, address := range SplitURLs(text) {
		address, code, hasCode := strings.Cut(address, "#code=")
		if hasStrayCode(address) || hasCode && code == "" {
			d.fault = errMistypedCode
			address, _, _ = strings.Cut(address, roomsPath)
		}
		if _, room := cutRoom(address); d.Room == "" && d.Want != List {
			d.Room = room
		}
		if d.Code == "" {
			d.Code = unescape(code)
		}
		d.urls = append(d.urls, address)
	}
	d.given = len(d.urls)
	return d
}

// hasStrayCode reports whether what follows a room's name looks like a code that is not written as one.
func hasStrayCode(address string) bool {
	_, room, _ := strings.Cut(address, roomsPath)
	return strings.Contains(room, "#") || strings.Contains(room, "?code=")
}

// WithoutRoom returns a list of URLs that leads to the same hosts, and names no room.
func WithoutRoom(text string) string {
	urls := SplitURLs(text)
	for i, address := range urls {
		if server, room := cutRoom(address); room != "" {
			urls[i] = server
		}
	}
	return strings.Join(urls, ",")
}

func cutRoom(address string) (server, room string) {
	address, _, _ = strings.Cut(address, "?")
	scheme := ""
	if at := strings.Index(address, "://"); at >= 0 { // A host may be called "rooms".
		scheme = address[:at+len("://")]
	}
	server, room, _ = strings.Cut(address[len(scheme):], roomsPath)
	return scheme + strings.TrimSuffix(server, "/"), unescape(strings.TrimSuffix(room, "/"))
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// String returns the URLs that were given, with no code.
func (d *destination) String() string { return strings.Join(d.urls[:d.given], ",") }

func (d *destination) current() string { return d.urls[d.next] }

func (d *destination) moveOn() { d.next = (d.next + 1) % len(d.urls) }

// learn replaces the hosts that the client has been told of. The one in use stays.
func (d *destination) learn(others []string) {
	if len(others) == 0 {
		return
	}
	inUse := d.current()
	d.urls = d.urls[:d.given]
	for _, other := range append([]string{inUse}, others[:min(len(others), maxOthers)]...) {
		if !slices.ContainsFunc(d.urls, func(known string) bool {
			server, _ := cutRoom(known)
			return known == other || server == other
		}) {
			d.urls = append(d.urls, other)
		}
	}
	d.next = slices.Index(d.urls, inUse)
}
