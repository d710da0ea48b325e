package natsstore_test

import (
	"fmt"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/actions/netplay/natsstore"
	"github.com/trellis/trellis/app"
)

// This line lets a game take `serve --rooms --store nats://HOST:PORT`.
func ExampleNew() {
	config := app.Config{Title: "Towers", Rooms: netplay.Rooms{Store: natsstore.New()}}

	fmt.Println("opted in:", config.Rooms.Store != netplay.Store{})
	// Output:
	// opted in: true
}
