package main

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	natsPackage = "github.com/nats-io/nats-server/v2"
	natsReady   = "Server is ready"
)

// node is how one NATS server is started.
type node struct {
	name string
	args []string
}

// planNATS returns a cluster of three on free ports, with their data in dir, and the URLs of all.
func planNATS(dir string) (nodes []node, store string, err error) {
	const count = 3
	ports, err := freePorts(2 * count)
	if err != nil {
		return nil, "", err
	}
	var urls []string
	for _, port := range ports {
		urls = append(urls, "nats://127.0.0.1:"+port)
	}
	for i := range count {
		name := fmt.Sprint("nats", i+1)
		nodes = append(nodes, node{name, []string{
			"--name", name, "--addr", "127.0.0.1", "--port", ports[i], "--jetstream", "--store_dir", filepath.Join(dir, name),
			"--cluster_name", "trellis", "--cluster", urls[count+i], "--routes", strings.Join(urls[count:], ","),
		}})
	}
	return nodes, strings.Join(urls[:count], ","), nil
}

func freePorts(n int) (ports []string, err error) {
	for range n {
		l, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer l.Close()                                                   //nolint:errcheck // Each stays open until all are chosen, so that they differ.
		ports = append(ports, strconv.Itoa(l.Addr().(*net.TCPAddr).Port)) //nolint:forcetypeassert // It is TCP.
	}
	return ports, nil
}
