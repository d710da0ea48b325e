package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/tools/survey"
)

// leaveOut returns the toolchain that leaves out what the game does not need. It adds to the needs of the game's files those of
// its code, and of whatever else that embeds.
func (b *builder) leaveOut(ctx context.Context, chain toolchain, needs survey.Needs) (toolchain, error) {
	chain.tags, _ = tagsWithout(survey.NewNeeds())
	packages, err := b.list(ctx, chain)
	if err != nil {
		return chain, err
	}
	for _, p := range packages {
		if err := addNeeds(needs, p); err != nil {
			return chain, err
		}
	}
	for _, part := range b.Keep {
		needs.Parts[part] = true
	}
	if needs.Parts[survey.CLI] { // Its flags set up TLS, its check lists methods, and the inspector draws menus.
		for _, part := range []survey.Part{survey.TLS, survey.Methods, survey.Text, survey.Extras} {
			needs.Parts[part] = true
		}
	}
	needs.Parts[survey.Text] = needs.Parts[survey.Text] || needs.Parts[survey.Fonts]
	tags, parts := tagsWithout(needs)
	if len(parts) > 0 {
		fmt.Fprintf(b.Log, "      leaving out what the game does not use: %s\n", strings.Join(parts, ", "))
	}
	chain.tags = tags
	if needs.Parts[survey.Methods] {
		return chain, nil
	}
	overlay, err := b.keepMethods(packages[len(packages)-1].Dir, needs.Methods)
	chain.flags = append(chain.flags, "-overlay="+overlay)
	return chain, err
}

// keepMethods returns an overlay that adds a file to the game's main package. That looks up each named method by a constant,
// for which the linker keeps it, and hands the lookups to internal/engine/methods_off.go.
func (b *builder) keepMethods(dir string, methods map[string]bool) (string, error) {
	source := fmt.Appendf(nil, `package main

import (
	trellisreflect "reflect"
	_ "unsafe"
)

//go:linkname trellisKeptMethods %s/internal/engine.keptMethods
var trellisKeptMethods func(trellisreflect.Type, func(trellisreflect.Method, bool))

func init() {
	trellisKeptMethods = func(t trellisreflect.Type, visit func(trellisreflect.Method, bool)) {
`, module)
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		if methods[name] {
			source = fmt.Appendf(source, "\t\tvisit(t.MethodByName(%q))\n", name)
		}
	}
	source = append(source, "\t}\n}\n"...)
	sourcePath, overlayPath := filepath.Join(b.scratch, "methods.go"), filepath.Join(b.scratch, "overlay.json")
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(dir, "0_trellis_methods.go"): sourcePath}})
	return overlayPath, errors.Join(err, os.WriteFile(sourcePath, source, plainFile), os.WriteFile(overlayPath, overlay, plainFile))
}

func tagsWithout(needs survey.Needs) (tags, parts []string) {
	for _, part := range survey.Parts() {
		if !needs.Parts[part] {
			tags, parts = append(tags, "trellis_no"+string(part)), append(parts, string(part))
		}
	}
	return tags, parts
}

func addNeeds(needs survey.Needs, p goPackage) error {
	if p.ImportPath == "crypto/tls" {
		needs.Parts[survey.TLS] = true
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
	if !p.Module.Main && !slices.ContainsFunc(p.Imports, isOurs) {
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
