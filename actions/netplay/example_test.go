package netplay_test

import (
	"context"
	"errors"
	"fmt"
	"testing/fstest"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

// Lobby gives each player an entity.
type Lobby struct{}

func (Lobby) System() LobbySystem { return LobbySystem{} }

type LobbySystem struct {
	ect.System[Lobby]
	Session validation.Service[netplay.Session]
}

func (s *LobbySystem) OnStart() {
	s.Session.Get().Joined().Subscribe(s, func(p command.Player) {
		fmt.Println("spawned", s.Entity().NewChild(fmt.Sprint("Player", p)))
	})
}

// A game played alone has player 1, who joins in the first tick. So the same system serves online too.
func ExampleSession() {
	t := exampletest.New()
	defer t.Close()
	g := apptest.Start(t, app.Config{
		Files:      fstest.MapFS{"main.toml": {Data: []byte(`entity = [{path = "Lobby", Lobby = {}}]`)}},
		Scene:      "main.toml",
		Components: []ect.Definition{ect.Define(Lobby{})},
	})
	g.Step(1)

	session, _ := ect.Service[netplay.Session](g.World())
	fmt.Println(session.Players(), session.Status().Get())
	// Output:
	// spawned /Lobby/Player1
	// [1] alone
}

// This is all that a server and a client ask of a transport. A game that has its own sets it in app.Config.Network.
func ExampleTransport() {
	var transport netplay.Transport = netplay.WebSocket{}
	ctx := context.Background()

	listener := must(transport.Listen("127.0.0.1:0"))
	client := must(transport.Dial(ctx, listener.URL()))
	server := must(listener.Accept())

	if err := client.Send(ctx, []byte("hello")); err != nil {
		panic(err)
	}
	fmt.Printf("%s\n", must(server.Receive(ctx, 1024)))

	_, _, _ = client.Close(), server.Close(), listener.Close()
	// Output:
	// hello
}

// Referee is a service of which each room has its own.
type Referee struct{ Match string }

// A server with rooms calls NewServices for each room, and Authorize for each client.
func ExampleVisitor() {
	accounts := map[string]string{"a long secret": "Ann"}
	config := app.Config{
		NewServices: func(_ context.Context, room string) ([]any, error) {
			return []any{&Referee{Match: room}}, nil
		},
		Authorize: func(_ context.Context, v netplay.Visitor) (netplay.Identity, error) {
			account, ok := accounts[v.Token]
			if !ok {
				return netplay.Identity{}, errors.New("please log in")
			}
			return netplay.Identity{ID: account, Name: account}, nil
		},
	}

	fmt.Println(config.Authorize(context.Background(), netplay.Visitor{Token: "a long secret", Room: "den"}))
	fmt.Println(config.Authorize(context.Background(), netplay.Visitor{Room: "den"}))
	// Output:
	// {Ann Ann} <nil>
	// { } please log in
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
