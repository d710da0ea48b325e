//go:build !js

package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/files/atomicfile"
	"github.com/trellis/trellis/internal/net/roomlog"
	"github.com/trellis/trellis/internal/rooms"
	"github.com/trellis/trellis/internal/roomstore"
	"github.com/trellis/trellis/internal/roomstore/folder"
	"github.com/trellis/trellis/internal/snapshot"
)

// storeWait is how long NATS may take to answer, which it does not while it chooses a leader.
const storeWait = 20 * time.Second

// login finds the user and password, or the token, in each URL of a list.
var login = regexp.MustCompile(`(://|,)[^,]*@`)

var hostAndPort = regexp.MustCompile(`^[^/\\]+:\d+$`)

// isGarbled reports whether a server's URL does not parse, or has a login that does not parse as one.
func isGarbled(server string) bool {
	if !strings.Contains(server, "://") {
		server = "nats://" + server
	}
	u, err := url.Parse(strings.ReplaceAll(server, " ", ""))
	return err != nil || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@")
}

// openStore opens --store. where names it for a log, with no secret.
func (p *Program) openStore(ctx context.Context, c *urfave.Command, toServe bool) (store roomstore.Store, where string, err error) {
	where = cmp.Or(c.String("store"), os.Getenv("TRELLIS_STORE"))
	scheme, _, isURL := strings.Cut(where, "://")
	if !isURL {
		if i := slices.IndexFunc(natsFlags, c.IsSet); i >= 0 {
			return nil, "", Usagef("--%s is for --store nats://host:port; give that, or leave it out", natsFlags[i])
		}
		if hostAndPort.MatchString(where) {
			return nil, "", Usagef("--store looks like a server's address; put nats:// before it, or ./ if it is a folder")
		}
		return p.openFolder(ctx, where, toServe)
	}
	if slices.ContainsFunc(strings.Split(where, ","), isGarbled) { // Its text is not shown, since nothing says where the password ends.
		return nil, "", Usagef("--store is not a list of URLs such as nats://USER:PASSWORD@HOST:PORT; percent-encode each of / ? # , %% in a password")
	}
	o := roomstore.Options{
		Serves: toServe, URL: where, Game: cmp.Or(p.Config.Title, p.Name), Credentials: c.String("nats-creds"),
		Authority: c.String("nats-ca"), Certificate: c.String("nats-cert"), CertificateKey: c.String("nats-key"),
	}
	where = login.ReplaceAllString(where, "$1")
	o.Replicas, err = strconv.Atoi(cmp.Or(c.String("nats-replicas"), "0"))
	switch {
	case scheme != "nats" && scheme != "tls":
		return nil, "", Usagef("--store is %q; give a folder, nats://host:port or tls://host:port", where)
	case err != nil || c.IsSet("nats-replicas") && (o.Replicas < 1 || o.Replicas > 5):
		return nil, "", Usagef("--nats-replicas is %q; give 1 to 5", c.String("nats-replicas"))
	case (o.Certificate == "") != (o.CertificateKey == ""):
		return nil, "", Usagef("--nats-cert and --nats-key go together; give both")
	case p.Config.Rooms.Store == netplay.Store{}:
		return nil, "", Usagef("this game is built without NATS; import actions/netplay/natsstore, and set Config.Rooms.Store to natsstore.New()")
	}
	ctx, cancel := context.WithTimeout(ctx, storeWait)
	defer cancel()
	store, err = roomstore.Driver(p.Config.Rooms.Store).Open(ctx, o)
	if err != nil {
		return nil, "", fmt.Errorf("cannot use NATS at %s: %s", where, login.ReplaceAllString(err.Error(), "$1"))
	}
	return store, fmt.Sprintf("%s, under trellis.%s", where, roomstore.Key(o.Game)), nil
}

func (p *Program) openFolder(ctx context.Context, dir string, toServe bool) (store roomstore.Store, where string, err error) {
	if dir == "" {
		saves, err := (&snapshot.Slots{Dir: p.Config.SaveDir, Game: p.Config.Title}).Folder()
		if err != nil {
			return nil, "", fmt.Errorf("%w, or give --store DIR", err)
		}
		dir = filepath.Join(saves, "rooms")
	}
	if toServe {
		store, err = folder.Open(ctx, dir)
	} else {
		store, err = folder.View(dir)
	}
	return store, dir, err
}

// showRooms is the command rooms.
func (p *Program) showRooms(ctx context.Context, c *urfave.Command) error {
	name, output := rooms.Spell(c.Args().First()), c.String("export")
	switch err := checkMistakes(c); {
	case err != nil:
		return err
	case c.NArg() > 1 || (name != "") != (output != "" || c.Bool("delete")):
		return Usagef("rooms lists the rooms, or with a name exports or deletes one, as in: %s rooms NAME --export match.replay", p.Name)
	case overwritesTOML(output):
		return Usagef("--export %s would write a replay over a TOML file; give it a name of its own, such as match.replay", output)
	}
	store, where, err := p.openStore(ctx, c, false)
	if err != nil {
		return err
	}
	defer store.Close() //nolint:errcheck // Nothing waits to be written.
	if name == "" {
		err = listRooms(ctx, store, p.Stdout)
	} else if output != "" {
		err = exportRoom(ctx, store, name, output)
	}
	if err == nil && c.Bool("delete") {
		err = deleteRoom(ctx, store, name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	return nil
}

func listRooms(ctx context.Context, store roomstore.Store, to io.Writer) error {
	keys, err := store.Keys(ctx)
	if err != nil {
		return err
	}
	slices.Sort(keys)
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ROOM\tTICK\tWRITTEN\tSTATE")
	for _, key := range keys {
		head, last, err := roomlog.Last(ctx, store.Log(key))
		if err != nil {
			fmt.Fprintf(table, "%s\t\t\t%v\n", key, err)
		} else if last != 0 {
			fmt.Fprintf(table, "%q\t%d\t%s\t%s\n", head.Name, head.Tick, head.Time.Format(time.RFC3339), stateOf(head))
		}
	}
	return table.Flush()
}

func stateOf(head roomlog.Head) string {
	state := "asleep"
	if head.Ended != "" {
		state = "ended: " + head.Ended
	} else if head.Host != "" {
		state = "on host " + head.Host
	}
	if head.Code != "" {
		state += ", private"
	}
	return state
}

func exportRoom(ctx context.Context, store roomstore.Store, name, path string) error {
	log := store.Log(roomstore.Key(name))
	head, last, err := roomlog.Last(ctx, log)
	if err != nil {
		return err
	} else if last == 0 {
		return fmt.Errorf("there is no room %q", name)
	}
	records, err := roomlog.All(ctx, log, head)
	if err != nil {
		return fmt.Errorf("room %q: %w", name, err)
	}
	return atomicfile.WriteFunc(path, func(w io.Writer) error { return roomlog.Export(w, records) })
}

// deleteRoom reads nothing of the log, which may be damaged.
func deleteRoom(ctx context.Context, store roomstore.Store, name string) error {
	keys, err := store.Keys(ctx)
	if err != nil {
		return err
	} else if !slices.Contains(keys, roomstore.Key(name)) {
		return fmt.Errorf("there is no room %q", name)
	}
	return store.Log(roomstore.Key(name)).Delete(ctx)
}
