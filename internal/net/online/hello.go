package online

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/command/executor"
)

// authorizeTimeout is how long the game's hook may take.
const authorizeTimeout = 5 * time.Second

func readHello(data []byte) (*hello, error) {
	var version struct {
		Hello struct{ Protocol int } `json:"hello"`
	}
	if json.Unmarshal(data, &version) == nil && version.Hello.Protocol != 0 && version.Hello.Protocol != protocol {
		err := fmt.Errorf("the server speaks protocol %d and the client %d; run the same build on both", protocol, version.Hello.Protocol)
		return nil, causedError{err, netplay.OtherVersion}
	}
	r, err := decodeClientMessage(data)
	h := r.Hello
	if err != nil || h == nil || h.Protocol == 0 || h.Key == "" || len(h.Key) > maxKey {
		return nil, errors.New("the first message is not a hello; join with --join")
	}
	return h, nil
}

// SameSecret compares two secrets in a time that tells nothing of them.
func SameSecret(a, b string) bool {
	first, second := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(first[:], second[:]) == 1
}

func digest(secret string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(secret))) }

// checkToken comes before anything that would tell an outsider about the game.
func (o *Options) checkToken(h *hello) error {
	if o.Token != "" && !SameSecret(o.Token, h.Token) {
		return errors.New("the join token is missing or wrong; give the server's with --token")
	}
	return nil
}

func (o *Options) checkBuild(h *hello) error {
	found := o.Stamp.OtherDefinitions(h.Stamp, "on the server", "on the client")
	if h.TickRate != o.TickRate {
		found = append(found, fmt.Sprintf("the tick rate is %d on the server and %d on the client", o.TickRate, h.TickRate))
	}
	if len(found) > 0 {
		err := fmt.Errorf("the client has other definitions: %s; run the same build on both", strings.Join(found, "; "))
		return causedError{err, netplay.OtherVersion}
	}
	return nil
}

// authorize asks the game's hook. A hook that panics refuses the client, and one that is too slow or asks for it has it try again.
func (o *Options) authorize(p *peer, h *hello, room string) (who netplay.Identity, err error) {
	if o.Authorize == nil {
		return netplay.Identity{Name: h.Name}, nil
	}
	ctx, cancel := context.WithTimeout(p.ctx, authorizeTimeout)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = privateError{fmt.Errorf("Config.Authorize panicked: %v", cause)}
		}
	}()
	who, err = o.Authorize(ctx, netplay.Visitor{Token: h.Token, Name: executor.CleanName(h.Name), Room: room, Address: addressOf(p.conn)})
	if errors.Is(err, context.DeadlineExceeded) {
		err = causedError{errors.New("the server could not find out in time who this player is"), netplay.Busy}
	} else if errors.Is(err, netplay.ErrTryAgain) {
		err = causedError{fmt.Errorf("the server cannot find out now who this player is: %w", privateError{err}), netplay.Busy}
	}
	who.Name = cmp.Or(who.Name, h.Name)
	return who, err
}

func addressOf(conn netplay.Conn) string {
	if c, ok := conn.(interface{ RemoteAddress() string }); ok {
		return c.RemoteAddress()
	}
	return ""
}
