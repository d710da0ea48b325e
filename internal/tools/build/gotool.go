package build

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const module = "github.com/trellis/trellis"

// goPackage is what `go list` says of a package.
type goPackage struct {
	ImportPath, Name, Dir        string
	Standard                     bool
	Module                       struct{ Main bool }
	GoFiles, EmbedFiles, Imports []string
}

// command runs a program in the game's folder.
func (b *builder) command(ctx context.Context, env []string, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = b.Dir
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

// userTags returns the build tags in GOFLAGS, from the environment or from `go env -w`, which our own -tags would replace.
func (b *builder) userTags(ctx context.Context) (tags []string, err error) {
	flags, err := b.goEnv(ctx, "GOFLAGS")
	for flag := range strings.FieldsSeq(flags) {
		if list, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			tags = slices.DeleteFunc(strings.Split(list, ","), func(tag string) bool { return tag == "nowindow" })
		}
	}
	return tags, err
}

// goCommand runs a verb of the go command on the game.
func (b *builder) goCommand(ctx context.Context, chain toolchain, verb string, args ...string) *exec.Cmd {
	tags := slices.Concat(chain.tags, b.tags)
	env := append([]string{"GOOS=" + chain.system, "GOARCH=" + chain.arch}, chain.env...)
	return b.command(ctx, env, "go", slices.Concat([]string{verb, "-buildvcs=false", "-tags=" + strings.Join(tags, ",")}, args, []string{"."})...)
}

func output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	if errors.Is(err, exec.ErrNotFound) && cmd.Args[0] == "go" {
		return nil, errors.New("building a game needs Go, which is not on PATH; install it from https://go.dev/dl/")
	}
	return out, err
}

func (b *builder) goEnv(ctx context.Context, name string) (string, error) {
	out, err := output(b.command(ctx, []string{"GOOS=", "GOARCH="}, "go", "env", name))
	return strings.TrimSpace(string(out)), err
}

// list returns the packages that the game is made of, with its own last.
func (b *builder) list(ctx context.Context, chain toolchain) (packages []goPackage, err error) {
	out, err := output(b.goCommand(ctx, chain, "list", "-deps", "-json=ImportPath,Name,Dir,Standard,Module,GoFiles,EmbedFiles,Imports"))
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More() || len(packages) == 0; {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("cannot read what go list says: %w", err)
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// compile builds the game, and says every few seconds how far that has come.
func (b *builder) compile(ctx context.Context, chain toolchain, binary string) error {
	const pause = 5 * time.Second
	cmd := b.goCommand(ctx, chain, "build", slices.Concat(chain.flags, []string{"-v", "-o", binary})...)
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	begun, told := 0, time.Now()
	for lines := bufio.NewReader(stderr); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			fmt.Fprint(b.Log, line)
			break
		}
		if strings.ContainsAny(line, " \t:") { // -v names a package on a line of its own
			fmt.Fprint(b.Log, line)
			continue
		}
		begun++
		if time.Since(told) > pause {
			fmt.Fprintf(b.Log, "      %d packages so far, now %s", begun, line)
			told = time.Now()
		}
	}
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("nothing was built, since the game does not compile for %s/%s (%w)", chain.system, chain.arch, err)
	}
	return nil
}
