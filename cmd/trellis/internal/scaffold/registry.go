package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// goPackage is what a game's Go files declare.
type goPackage struct {
	positions *token.FileSet
	names     map[string]token.Position // at the top level, tests included
	lists     []*registry
}

// registry is a []ect.Definition literal.
type registry struct {
	path    string
	text    []byte
	file    *ast.File
	ect     string // the file's name for package ect
	literal *ast.CompositeLit
	keyed   bool // it is the value of a field named Components
}

func readPackage(dir string) (*goPackage, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	p := &goPackage{positions: token.NewFileSet(), names: map[string]token.Position{}}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || filepath.Ext(name) != ".go" || name[0] == '.' || name[0] == '_' {
			continue
		}
		r := registry{path: filepath.Join(dir, name)}
		r.text, err = os.ReadFile(r.path)
		if err != nil {
			return nil, err
		}
		r.file, err = parser.ParseFile(p.positions, r.path, r.text, parser.SkipObjectResolution)
		if err != nil {
			return nil, fmt.Errorf("%w; mend that first, and nothing was written", err)
		}
		p.collectNames(r.file)
		if !strings.HasSuffix(name, "_test.go") {
			p.collectLists(r)
		}
	}
	return p, nil
}

func (p *goPackage) collectNames(file *ast.File) {
	note := func(names ...*ast.Ident) {
		for _, name := range names {
			p.names[name.Name] = p.positions.Position(name.Pos())
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.TypeSpec:
			note(n.Name)
		case *ast.ValueSpec:
			note(n.Names...)
		case *ast.FuncDecl:
			if n.Recv == nil {
				note(n.Name)
			}
		}
		return false
	})
}

// collectLists finds the lists in the file that r describes.
func (p *goPackage) collectLists(r registry) {
	for _, spec := range r.file.Imports {
		if path, _ := strconv.Unquote(spec.Path.Value); path == trellis+"/ect" {
			r.ect = "ect"
			if spec.Name != nil {
				r.ect = spec.Name.Name
			}
		}
	}
	var components ast.Expr
	for n := range ast.Preorder(r.file) {
		if pair, ok := n.(*ast.KeyValueExpr); ok && r.source(pair.Key) == "Components" {
			components = pair.Value
		}
		if literal, ok := n.(*ast.CompositeLit); ok && literal.Type != nil && r.source(literal.Type) == "[]"+r.ect+".Definition" {
			list := r
			list.literal, list.keyed = literal, n == components
			p.lists = append(p.lists, &list)
		}
	}
}

// HasComponents reports whether the Go files in dir list components.
func HasComponents(dir string) bool {
	p, err := readPackage(dir)
	return err == nil && slices.ContainsFunc(p.lists, func(r *registry) bool { return len(r.literal.Elts) > 0 })
}

// registry returns the game's list of components: the one given to Config.Components, or else the only one.
func (p *goPackage) registry() (*registry, error) {
	lists := p.lists
	if keyed := slices.DeleteFunc(slices.Clone(lists), func(r *registry) bool { return !r.keyed }); len(keyed) > 0 {
		lists = keyed
	}
	switch len(lists) {
	case 0:
		return nil, errors.New("no Go file in this folder lists components; go to the game's folder, " +
			"or give its app.Config the field Components: []ect.Definition{}")
	case 1:
		return lists[0], nil
	}
	return nil, fmt.Errorf("%s and %s both list components, so nothing was written; join them into one list",
		p.positions.Position(lists[0].literal.Pos()), p.positions.Position(lists[1].literal.Pos()))
}

func (r *registry) offset(pos token.Pos) int { return int(pos - r.file.FileStart) }

func (r *registry) source(n ast.Node) string {
	return string(r.text[r.offset(n.Pos()):r.offset(n.End())])
}

// withDefinition returns the file's text with one more definition at the end of the list. Only a file that gofmt had formatted
// is formatted again.
func (r *registry) withDefinition(defaults string) []byte {
	end := r.offset(r.literal.Rbrace)
	lineStart := bytes.LastIndexByte(r.text[:end], '\n') + 1
	entry := r.ect + ".Define(" + defaults + ")"
	if indent := r.text[lineStart:end]; len(bytes.TrimSpace(indent)) == 0 {
		newline := "\n"
		if bytes.HasSuffix(r.text[:lineStart], []byte("\r\n")) {
			newline = "\r\n"
		}
		entry, end = string(indent)+"\t"+entry+","+newline, lineStart
	} else if n := len(r.literal.Elts); n > 0 {
		entry, end = ", "+entry, r.offset(r.literal.Elts[n-1].End())
	}
	text := slices.Concat(r.text[:end], []byte(entry), r.text[end:])
	if before, err := format.Source(r.text); err == nil && bytes.Equal(before, r.text) {
		if formatted, err := format.Source(text); err == nil {
			return formatted
		}
	}
	return text
}
