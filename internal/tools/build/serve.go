package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
)

// Serve builds a game for the web in a temporary folder, and serves it on loopback until ctx ends. Port 0 is any free one.
// It writes the page's address to out.
func Serve(ctx context.Context, o Options, port int, out io.Writer) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("cannot serve on port %d: %w; give another --port", port, err)
	}
	defer func() { _ = listener.Close() }() // The server has usually done so.
	o.Target = Web
	o.Output, err = os.MkdirTemp("", "trellis-web-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(o.Output) }() // The system clears what is left.
	if err := Build(ctx, o); err != nil {
		return err
	}
	server := &http.Server{Handler: localFiles(o.Output), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	fmt.Fprintf(out, "Play at http://%s/ and stop with Ctrl-C. To see a change, run this again.\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// localFiles refuses a request for another host's name, by which a foreign page could read an unreleased game.
func localFiles(dir string) http.Handler {
	files := http.FileServerFS(os.DirFS(dir))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}
		if host != "localhost" && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "this server answers only at localhost and 127.0.0.1", http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})
}
