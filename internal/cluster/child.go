package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// stopWait is how long a child gets to end by itself.
const stopWait = 5 * time.Second

// build compiles packages of the module in a folder into dir.
func build(ctx context.Context, module, dir string, packages ...string) error {
	cmd := exec.CommandContext(ctx, "go", append([]string{"build", "-o", dir + string(filepath.Separator)}, packages...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = module, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("cannot build %s: %w", strings.Join(packages, " and "), err)
	}
	return nil
}

// child is a process whose lines are shown under its name.
type child struct {
	name         string
	cmd          *exec.Cmd
	ready, ended chan struct{}
}

// startChild starts a program, which is ready once it has written a text.
func startChild(name, ready, program string, args []string) (*child, error) {
	c := &child{name: name, cmd: exec.Command(program, args...), ready: make(chan struct{}), ended: make(chan struct{})} //nolint:noctx // stop ends it.
	c.cmd.Env, c.cmd.SysProcAttr = append(os.Environ(), "CGO_ENABLED=0"), ownGroup()
	output, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.cmd.Stderr = c.cmd.Stdout
	if err := c.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		defer close(c.ended)
		for lines, waiting := bufio.NewScanner(output), true; lines.Scan(); {
			line := lines.Text()
			if !strings.Contains(line, "[INF]") && !strings.Contains(line, "[WRN]") && !strings.Contains(line, "connect to route") { // NATS says much.
				fmt.Printf("%s: %s\n", name, line)
			}
			if waiting && strings.Contains(line, ready) {
				waiting = false
				close(c.ready)
			}
		}
		_ = c.cmd.Wait() // Its lines have told why.
		fmt.Printf("%s has ended\n", name)
	}()
	return c, nil
}

func (c *child) await(ctx context.Context) error {
	select {
	case <-c.ready:
		return nil
	case <-c.ended:
		return fmt.Errorf("%s could not start", c.name)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *child) stop() {
	if c.cmd.Process.Signal(syscall.SIGTERM) == nil {
		select {
		case <-c.ended:
		case <-time.After(stopWait):
		}
	}
	_ = c.cmd.Process.Kill() // It has usually ended.
	<-c.ended
}
