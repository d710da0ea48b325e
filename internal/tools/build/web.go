package build

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed" // for the page
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"

	"github.com/trellis/trellis/internal/tools/survey"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.js
	pageScript string
)

// wasmName is the program, which the page unpacks itself, since many hosts compress nothing.
const wasmName = "game.wasm.gz"

// pageSettings is what page.js is told.
type pageSettings struct {
	Name     string `json:"name"` // the program's, under which a game with no title keeps its saves
	URL      string `json:"url"`
	Packed   int    `json:"packed"`
	Unpacked int    `json:"unpacked"`
	Join     string `json:"join,omitempty"`
}

func (b *builder) packWeb(ctx context.Context, g game, wasm []byte) ([]file, error) {
	goRoot, err := b.goEnv(ctx, "GOROOT")
	if err != nil {
		return nil, err
	}
	glue, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, fmt.Errorf("this installation of Go lacks its support for browsers: %w", err)
	}
	wasm = joinSegments(wasm, func(memory []byte) {
		if !g.Needs.Parts[survey.Lines] {
			dropLines(memory, g.symbolPrefixes)
		}
	})
	return webFiles(g, wasm, string(glue), b.Join)
}

// webFiles returns the program and its page. The scripts are in the page, so that no host's MIME types matter.
func webFiles(g game, wasm []byte, glue, join string) ([]file, error) {
	var packed bytes.Buffer
	packer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	_, err = packer.Write(wasm)
	if err := errors.Join(err, packer.Close()); err != nil {
		return nil, err
	}
	// The query keeps a cache from giving a new page an old program. Marshal escapes "<", so no value can end the script.
	settings, err := json.Marshal(pageSettings{g.name, wasmName + "?v=" + checksum(wasm)[:12], packed.Len(), len(wasm), join})
	if err != nil {
		return nil, err
	}
	icon, err := g.iconURL()
	if err != nil {
		return nil, err
	}
	page := strings.NewReplacer(
		"{{title}}", html.EscapeString(g.title()), "{{icon}}", icon, "{{settings}}", string(settings), "{{glue}}", glue, "{{script}}", pageScript,
	).Replace(pageHTML)
	return []file{{wasmName, packed.Bytes(), plainFile}, {"index.html", []byte(page), plainFile}}, nil
}

// iconURL returns an empty picture for no icon, which keeps a browser from asking the host for one.
func (g game) iconURL() (string, error) {
	pictures, err := g.icons(64)
	if pictures == nil {
		return "data:,", err
	}
	data, err := encodePNG(pictures[0])
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(data), err
}
