// Package proctest runs a game as a process of its own, for tests. The process is the test binary, whose TestMain
// plays a game in place of the tests when [Role] says so.
package proctest

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	roleVariable = "TRELLIS_TEST_ROLE"
	// timeout is how long anything may take, on a loaded machine.
	timeout = 2 * time.Minute
)

// Role returns what [Self] was given if this process was started that way, and otherwise nothing.
func Role() string { return os.Getenv(roleVariable) }

// Self returns the command that runs the test binary again in a role.
func Self(t testing.TB, role string, args ...string) *exec.Cmd {
	t.Helper()
	binary, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return As(binary, role, args...)
}

// As is [Self] for another build of the test binary.
func As(binary, role string, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Env = append(os.Environ(), roleVariable+"="+role, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// Process is a running command. The end of the test kills it.
type Process struct {
	t      testing.TB
	cmd    *exec.Cmd
	output output
	ended  chan struct{}
}

// Start starts cmd, and keeps its standard output and error together.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t: t, cmd: cmd, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = cmd.Wait() // ProcessState tells the rest.
		close(p.ended)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // It has usually ended.
		<-p.ended
	})
	return p
}

// Output returns what the process has written so far.
func (p *Process) Output() string {
	p.output.mu.Lock()
	defer p.output.mu.Unlock()
	return p.output.text.String()
}

// Await waits until the output holds text.
func (p *Process) Await(text string) {
	p.t.Helper()
	deadline := time.After(timeout)
	for !strings.Contains(p.Output(), text) {
		select {
		case <-p.ended:
			if !strings.Contains(p.Output(), text) {
				p.t.Fatalf("the process ended without writing %q:\n%s", text, p.Output())
			}
		case <-deadline:
			p.t.Fatalf("the process has not written %q:\n%s", text, p.Output())
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// Ended reports whether the process has ended.
func (p *Process) Ended() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// Signal sends the process a signal. Windows can only kill, so there any other skips the rest of the test.
func (p *Process) Signal(signal os.Signal) {
	p.t.Helper()
	if runtime.GOOS == "windows" && signal != os.Kill {
		p.t.Skipf("Windows cannot send %v", signal)
	}
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.t.Fatalf("%v:\n%s", err, p.Output())
	}
}

// Wait waits for the process to end, and returns its exit status, which is -1 if a signal killed it.
func (p *Process) Wait() int {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(timeout):
		p.t.Fatalf("the process has not ended:\n%s", p.Output())
	}
	return p.cmd.ProcessState.ExitCode()
}

type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(b)
}
