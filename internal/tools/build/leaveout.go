package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/tools/survey"
)

// leaveOut returns the tags that leave out what the game does not need. It adds to the needs of the game's files those of
// its code, and of whatever else that embeds.
func (b *builder) leaveOut(ctx context.Context, chain toolchain, needs survey.Needs) ([]string, error) {
	chain.tags, _ = tagsWithout(survey.Needs{})
	packages, err := b.list(ctx, chain)
	if err != nil {
		return nil, err
	}
	for _, p := range packages {
		if err := addNeeds(needs, p); err != nil {
			return nil, err
		}
	}
	for _, part := range b.Keep {
		needs[part] = true
	}
	if needs[survey.CLI] { // Its flags set up TLS, and the inspector draws text.
		needs[survey.TLS], needs[survey.Text] = true, true
	}
	tags, parts := tagsWithout(needs)
	if len(parts) > 0 {
		fmt.Fprintf(b.Log, "      leaving out what the game does not use: %s\n", strings.Join(parts, ", "))
	}
	return tags, nil
}

func tagsWithout(needs survey.Needs) (tags, parts []string) {
	for _, part := range survey.Parts() {
		if !needs[part] {
			tags, parts = append(tags, "trellis_no"+string(part)), append(parts, string(part))
		}
	}
	return tags, parts
}

func addNeeds(needs survey.Needs, p goPackage) error {
	if p.ImportPath == "crypto/tls" {
		needs[survey.TLS] = true
	}
	if p.Standard || p.Name != "main" && isOurs(p.ImportPath) {
		return nil
	}
	for _, name := range p.EmbedFiles {
		data, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return err
		}
		needs.AddFile(name, data)
	}
	if !slices.ContainsFunc(p.Imports, isOurs) {
		return nil
	}
	for _, name := range p.GoFiles {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return err
		}
		needs.AddSource(source)
	}
	return nil
}

func isOurs(importPath string) bool { return strings.HasPrefix(importPath, module+"/") }
