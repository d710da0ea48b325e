// Package build turns a game's folder into what one uploads: a web page, a desktop program or a server. It checks the game,
// compiles it in a temporary folder, wraps the program for its target, and only then touches the output.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/tools/survey"
)

// Options say what to build.
type Options struct {
	Dir    string // the game's main package
	Target Target
	Arch   string // "amd64" or "arm64"; empty is amd64 for Windows, and otherwise this machine's
	Output string
	Keep   []survey.Part // for the web, the parts to keep whether or not the game seems to use them
	Join   string        // for the web, the URL of the server that the page joins
	Log    io.Writer     // takes the progress, and what check and the compiler say
}

// file is one file of the output.
type file struct {
	name string // with slashes
	data []byte
	mode fs.FileMode
}

const plainFile, program fs.FileMode = 0o644, 0o755

// game is all that is known of what is being built.
type game struct {
	survey.Game
	name       string // of the folder, which names the program
	importPath string
	// symbolPrefixes are how the names of the functions in the game's own module start, and those of package log,
	// which counts the frames up to its caller.
	symbolPrefixes []string
}

func (g game) title() string { return cmp.Or(strings.TrimSpace(g.Title), g.name) }

// builder is one build.
type builder struct {
	Options
	scratch string   // a temporary folder
	tags    []string // the user's own
	steps   int      // how many have begun
}

// Build builds a game. After an error the output is as it was.
func Build(ctx context.Context, o Options) error {
	if err := o.Check(); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "trellis-build-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // The system clears what is left.
	b := &builder{Options: o, scratch: scratch}
	err = b.run(ctx)
	if err != nil && ctx.Err() != nil {
		return errors.New("the build was interrupted, and the output is as it was")
	}
	return err
}

func (b *builder) run(ctx context.Context) error {
	if info, err := os.Stat(b.Output); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; give a folder as --output", b.Output)
	}
	dir, err := goFolder(b.Dir)
	if err != nil {
		return err
	}
	b.tags, err = b.userTags(ctx)
	if err != nil {
		return err
	}
	g, err := b.findGame(ctx, dir)
	if err != nil {
		return err
	}
	chain, err := b.toolchain(ctx)
	if err != nil {
		return err
	}
	b.step("Checking %s", g.name)
	g.Game, err = b.check(ctx)
	if err != nil {
		return err
	}
	b.step("Compiling for %s/%s", chain.system, chain.arch)
	if b.Target == Web {
		chain, err = b.leaveOut(ctx, chain, g.Needs)
		if err != nil {
			return err
		}
	}
	binary := filepath.Join(b.scratch, "game")
	if err := b.compile(ctx, chain, binary); err != nil {
		return err
	}
	b.step("Packing")
	files, err := b.pack(ctx, g, binary)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if err := install(b.Output, b.Target, files); err != nil {
		return err
	}
	for _, f := range files {
		fmt.Fprintf(b.Log, "Wrote %s (%s)\n", filepath.Join(b.Output, filepath.FromSlash(f.name)), size(len(f.data)))
	}
	return nil
}

func (b *builder) step(format string, args ...any) {
	b.steps++
	fmt.Fprintf(b.Log, "[%d/3] %s\n", b.steps, fmt.Sprintf(format, args...))
}

func size(bytes int) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%d kB", (bytes+999)/1000)
	}
	return fmt.Sprintf("%.2f MB", float64(bytes)/1e6)
}

// goFolder returns the absolute path of a folder that holds Go files.
func goFolder(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	entries, _ := os.ReadDir(dir) // One that cannot be read has no game either.
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }) {
		return "", fmt.Errorf("%s holds no Go files; go to the game's folder, or start one with: trellis new mygame", dir)
	}
	return dir, nil
}

// findGame refuses a folder that holds no game.
func (b *builder) findGame(ctx context.Context, dir string) (game, error) {
	packages, err := b.list(ctx, surveyToolchain())
	if err != nil {
		return game{}, err
	}
	own := packages[len(packages)-1]
	if own.Name != "main" || !slices.ContainsFunc(packages, func(p goPackage) bool { return p.ImportPath == module+"/app" }) {
		return game{}, fmt.Errorf("%s is not a game; go to the folder whose main function calls app.Main", dir)
	}
	g := game{name: fileName(filepath.Base(dir)), importPath: own.ImportPath, symbolPrefixes: []string{"main.", "log."}}
	for _, p := range packages {
		if p.Module.Main && !isOurs(p.ImportPath) {
			folder, name := path.Split(p.ImportPath)
			g.symbolPrefixes = append(g.symbolPrefixes, folder+strings.ReplaceAll(name, ".", "%2e")+".")
		}
	}
	return g, nil
}

// check runs the game's own check, and returns its description.
func (b *builder) check(ctx context.Context) (survey.Game, error) {
	binary, description := filepath.Join(b.scratch, "survey.exe"), filepath.Join(b.scratch, "survey.json")
	if err := b.compile(ctx, surveyToolchain(), binary); err != nil {
		return survey.Game{}, err
	}
	cmd := b.command(ctx, []string{survey.PathVariable + "=" + description}, binary, "check")
	cmd.Stdout, cmd.Stderr = b.Log, b.Log
	if err := cmd.Run(); err != nil {
		return survey.Game{}, fmt.Errorf("nothing was built, since the game's check failed (%w)", err)
	}
	g, err := survey.Read(description)
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("the game's Trellis is too old for this command; update it with: go get " + module + "@latest")
	}
	return g, err
}

// pack returns the files that are made of the program.
func (b *builder) pack(ctx context.Context, g game, binary string) ([]file, error) {
	data, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	switch b.Target {
	case Web:
		return b.packWeb(ctx, g, data)
	case Windows:
		return packWindows(g, data)
	case MacOS:
		files, err := packMacOS(g, data)
		if err != nil {
			return nil, err
		}
		return b.sign(ctx, files)
	case Server:
		return []file{{g.name + "-server", data, program}}, nil
	default:
		return []file{{g.name, data, program}}, nil
	}
}

// fileName makes a name fit for a file on every system.
func fileName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, name)
	const most = 100 // bytes
	return cmp.Or(strings.Trim(strings.ToValidUTF8(name[:min(len(name), most)], ""), ". "), "game")
}
