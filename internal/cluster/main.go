// Cluster runs the horde as one service on this machine: three NATS servers, two hosts and the game's web page, all on loopback.
// `make cluster` builds it, and runs it from the repository's root. Its tests break such a service while it is played.
//
// It is a module of its own, so that the NATS server stays out of users' builds.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

func main() {
	port := flag.Int("port", 7777, "the first host's port; the second has the next")
	page := flag.Int("page", 8080, "the web page's port; 0 is any free one")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE) // A reader of the log that has gone must not leave the servers running.
	err := run(ctx, *port, *page)
	stopped := ctx.Err() != nil
	stop()
	if err != nil && !stopped {
		fmt.Fprintln(os.Stderr, "cluster:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, port, page int) error {
	dir, err := os.MkdirTemp("", "trellis-cluster-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // The system clears what is left.
	fmt.Println("Building NATS, the horde and trellis; the first time takes a few minutes.")
	if err := build(ctx, "internal/cluster", dir, natsPackage); err != nil {
		return err
	}
	if err := build(ctx, ".", dir, "./examples/horde", "./cmd/trellis"); err != nil {
		return err
	}
	nodes, store, err := planNATS(dir)
	if err != nil {
		return err
	}
	var started []*child
	defer func() {
		for _, c := range slices.Backward(started) { // The hosts need NATS to store their rooms.
			c.stop()
		}
	}()
	start := func(name, ready, program string, args ...string) error {
		c, err := startChild(name, ready, filepath.Join(dir, program), args)
		if err != nil {
			return err
		}
		started = append(started, c)
		return c.await(ctx)
	}
	for _, node := range nodes {
		if err := start(node.name, natsReady, "nats-server", node.args...); err != nil {
			return err
		}
	}
	var hosts []string
	for i := range 2 {
		address := fmt.Sprint("127.0.0.1:", port+i)
		hosts = append(hosts, "ws://"+address)
		err := start(fmt.Sprint("host", i+1), "listening on", "horde", "serve", "--rooms", "--store", store, "--listen", address, "--metrics", "127.0.0.1:0")
		if err != nil {
			return err
		}
	}
	join := strings.Join(hosts, ",")
	if err := start("page", "Play at", "trellis", "serve-web", "examples/horde", "--port", fmt.Sprint(page), "--join", join); err != nil {
		return err
	}
	fmt.Printf("\nEach tab of that page takes a free seat. So does: make run EXAMPLE=horde ARGS='--join %s'\nNATS is at %s\n", join, store)
	fmt.Println("Kill one of these during play, and the match goes on:")
	for _, c := range started[:len(started)-1] {
		fmt.Printf("  kill -9 %d   # %s\n", c.cmd.Process.Pid, c.name)
	}
	fmt.Printf("Start another host with: go run ./examples/horde serve --rooms --listen :%d --store %s\n", port, store)
	<-ctx.Done()
	return nil
}
