package executor

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode"

	"github.com/trellis/trellis/actions/command"
)

// maxName is the most characters in a player's name.
const maxName = 32

// naming is the data of the order that names a player.
type naming struct {
	Player command.Player `json:"player"`
	Name   string         `json:"name"`
}

// Name returns the order by which a server names a player who is about to join.
func Name(p command.Player, name string) Order {
	data, _ := json.Marshal(naming{p, CleanName(name)}) // It holds a number and a string.
	return Order{Packed: Packed{typeName, data}}
}

// CleanName keeps what can be printed on one line, up to a limit.
func CleanName(name string) string {
	printable := strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || r == '\u200d' { // which joins emoji
			return r
		}
		return -1
	}, strings.Join(strings.Fields(name), " "))
	return strings.TrimSpace(fmt.Sprintf("%.*s", maxName, printable))
}

func (s *session) Name(p command.Player) string {
	return cmp.Or(s.names[p], fmt.Sprint("Player ", int(p)))
}

func (s *session) rename(o Order) error {
	if o.Sender != command.Game || !s.runner.world.Online() {
		return errors.New("only a server says who plays")
	}
	var n naming
	if err := decode(o.Data, &n); err != nil {
		return err
	}
	s.setName(n.Player, n.Name)
	return nil
}

func (s *session) setName(p command.Player, name string) {
	names := map[command.Player]string{}
	maps.Copy(names, s.names)
	names[p] = name
	if name == "" {
		delete(names, p)
	}
	s.names = names
}
