package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// toolchain is how Go is run for one program.
type toolchain struct {
	system, arch     string
	env, tags, flags []string
}

// surveyToolchain builds for this machine with the user's own settings, so that most packages are in the cache.
func surveyToolchain() toolchain {
	return toolchain{system: runtime.GOOS, arch: runtime.GOARCH, tags: []string{"nowindow", "trellis_survey"}}
}

// toolchain returns the target's, or says what this machine lacks for it.
func (b *builder) toolchain(ctx context.Context) (toolchain, error) {
	level, err := b.goEnv(ctx, "GOAMD64")
	if err != nil {
		return toolchain{}, err
	}
	chain := targetToolchain(b.Target, b.Arch, level)
	if b.Target == Web || b.Target == Server {
		return chain, nil
	}
	usual, err := b.goEnv(ctx, "CC")
	if err != nil {
		return chain, err
	}
	here := workstation{system: runtime.GOOS, arch: runtime.GOARCH, usualCC: usual, chosenCC: os.Getenv("CC"), run: func(name string, args ...string) error {
		return exec.CommandContext(ctx, name, args...).Run()
	}}
	compiler, err := here.compilerFor(chain)
	chain.env = append(chain.env, "CC="+compiler)
	return chain, err
}

// targetToolchain takes the level of amd64 that Go is set to.
func targetToolchain(target Target, arch, level string) toolchain {
	chain := toolchain{system: "linux", arch: cmp.Or(arch, runtime.GOARCH), env: []string{"CGO_ENABLED=1"}, tags: []string{"trellis_desktop"}}
	link := "-s -w" // A crash's report keeps its names and lines.
	switch target {
	case Web:
		chain = toolchain{system: "js", arch: "wasm", env: []string{"CGO_ENABLED=0"}}
	case Server:
		chain.env, chain.tags = []string{"CGO_ENABLED=0"}, []string{"trellis_server"}
	case Windows:
		chain.system, chain.arch = "windows", cmp.Or(arch, "amd64")
		link += " -H=windowsgui -extldflags=-static"
	case MacOS:
		chain.system = "darwin"
	}
	chain.flags = []string{"-trimpath", "-ldflags=" + link}
	// A fused multiply-add rounds once, and so gives another state than other CPUs do. The flag has every package compiled
	// anew, so it is left off where Go never fuses.
	if chain.arch != "wasm" && (chain.arch != "amd64" || level >= "v3") {
		chain.flags = append(chain.flags, "-gcflags=all=-d=fmahash=qn")
	}
	return chain
}

// workstation is the machine that builds.
type workstation struct {
	system, arch      string
	usualCC, chosenCC string // Go's C compiler, and the variable CC
	run               func(name string, args ...string) error
}

// compilerFor returns the C compiler that a window needs, or the way to get it.
func (w workstation) compilerFor(chain toolchain) (string, error) {
	compiler := w.usualCC
	var remedy string
	native := w.system == chain.system && w.arch == chain.arch
	cpu := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[chain.arch]
	switch {
	case chain.system == "darwin" && w.system != "darwin":
		return "", errors.New("a game for macOS needs Apple's compiler and frameworks; run this command on a Mac")
	case chain.system == "darwin":
		remedy = "install it with: xcode-select --install"
	case chain.system == "windows" && native:
		remedy = "install MSYS2, run `pacman -S mingw-w64-ucrt-x86_64-gcc` in it, and add its ucrt64\\bin to PATH"
	case chain.system == "windows":
		compiler, remedy = cpu+"-w64-mingw32-gcc", "install it with: sudo apt-get install gcc-mingw-w64-x86-64 (on a Mac: brew install mingw-w64)"
		if chain.arch == "arm64" {
			remedy = "install llvm-mingw, and add it to PATH"
		}
		if strings.Contains(w.chosenCC, "mingw") || strings.Contains(w.chosenCC, "windows") { // and not one set for this machine
			compiler = w.chosenCC
		}
	case native:
		remedy = "install it, on Debian and Ubuntu with: sudo apt-get install gcc libc6-dev"
	case w.chosenCC == "":
		return "", fmt.Errorf("a game for Linux on %s needs that system's C compiler and libraries; run this command there, or name a cross-compiler in CC", chain.arch)
	default:
		remedy = "mend the variable CC"
	}
	if name := programOf(compiler); w.run(name, "--version") != nil {
		return "", fmt.Errorf("the game's window needs the C compiler %s, which is missing; %s", name, remedy)
	}
	if native && w.system == "linux" && w.run("pkg-config", strings.Fields("--exists gl x11 xcursor xi xinerama xrandr xxf86vm alsa")...) != nil {
		return "", errors.New("the game's window needs pkg-config and the headers of OpenGL, X11 and ALSA; install them, on Debian and Ubuntu with: sudo apt-get install " +
			"pkg-config libgl-dev libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev libasound2-dev")
	}
	return compiler, nil
}

// programOf returns the first word of a command, which may be in quotes.
func programOf(command string) string {
	command, end := strings.TrimSpace(command), " "
	if strings.HasPrefix(command, `"`) || strings.HasPrefix(command, "'") {
		command, end = command[1:], command[:1]
	}
	name, _, _ := strings.Cut(command, end)
	return name
}
