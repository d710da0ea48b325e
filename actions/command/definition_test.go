package command_test

import (
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

type holding[T any] struct{ Field T }

func (holding[T]) Execute(*command.Context) error { return nil }

func holds[T any]() command.Definition { return command.Define[holding[T]]().Named("Do") }

type (
	secret struct{ key int }
	tree   struct{ Below []*tree }
	twice  struct {
		pixel.Vec
		Other float64 `json:"X"`
	}
	swallowed struct {
		uuid.UUID
		Count int
	}
	oneWay   struct{ stranger }
	misspelt struct{ stranger }
)

func (oneWay) MarshalText() ([]byte, error) { return nil, nil }

func (misspelt) Undo(*command.Context) {}

func TestTypesThatWouldNotSurviveAreRefusedAtStartUp(t *testing.T) {
	_ = secret{}.key
	for text, definitions := range map[string][]command.Definition{
		"the command Do.Field.key is unexported, so it would be lost; export it":                 {holds[[]secret]()},
		"the command Do.Field is an entity, which cannot travel; hold its ID(), a uuid.UUID":     {holds[ect.Entity]()},
		"the command Do.Field is a system, which cannot travel; hold the ID() of its entity":     {holds[map[string]*builtin.TransformSystem]()},
		"the command Do.Field is of type interface {}, which JSON cannot bring back":             {holds[any]()},
		"the command Do.Field is of type func(), which JSON cannot bring back":                   {holds[func()]()},
		"the command Do.Field has keys of type pixel.Vec, which JSON cannot hold":                {holds[map[pixel.Vec]int]()},
		`the command Do.Field.Other shares the name "X" with another field`:                      {holds[twice]()},
		"the command Do.Field embeds uuid.UUID, which would travel in place of all its fields":   {holds[swallowed]()},
		"has a method to marshal or to unmarshal but not both":                                   {holds[oneWay]()},
		"has a method Undo that would never be called; make it Undo(*command.Context) error":     {command.Define[misspelt]()},
		`are both named "Do"; rename one with Named`:                                             {holds[int](), holds[bool]()},
		"the command command_test.stranger is defined twice":                                     {command.Define[stranger](), command.Define[stranger]()},
		`"trellis.Join" cannot name the command command_test.stranger; choose a name with Named`: {command.Define[stranger]().Named("trellis.Join")},
		"a command's Definition is empty; make it with command.Define":                           {{}},
	} {
		if _, err := apptest.TryStart(t, app.Config{Commands: definitions}); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want %q", err, text)
		}
	}
}

func TestPlainDataIsAccepted(t *testing.T) {
	apptest.Start(t, app.Config{Commands: []command.Definition{holds[struct {
		pixel.Vec
		Tree    tree
		When    time.Time
		For     time.Duration
		Counts  map[uuid.UUID][3]uint8
		Note    func() `json:"-"`
		Perhaps *string
	}]()}})
}
