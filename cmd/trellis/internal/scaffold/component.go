package scaffold

import (
	"fmt"
	"go/token"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/files/atomicfile"
)

// Component tells what [AddComponent] wrote.
type Component struct {
	Name, Package  string
	File, TestFile string
	Registry       string // the file that lists the game's components
}

// AddComponent writes a component and its test into the game in dir, and adds one line to the game's list of definitions.
func AddComponent(dir, words string) (c Component, err error) {
	c.Name, err = typeName(words)
	if err != nil {
		return c, err
	}
	game, err := readPackage(dir)
	if err != nil {
		return c, err
	}
	list, err := game.registry()
	if err != nil {
		return c, err
	}
	for _, name := range []string{c.Name, c.Name + "System", "Test" + c.Name + "Grows"} {
		if position, taken := game.names[name]; taken {
			return c, fmt.Errorf("%s: %s is declared already, and nothing was written; choose another name", position, name)
		}
	}
	base := strings.ToLower(c.Name) // with no "_", it cannot end as a test's or one platform's file does
	c.Package, c.File, c.TestFile, c.Registry = list.file.Name.Name, base+".go", base+"_test.go", filepath.Base(list.path)
	files := map[string][]byte{}
	files[c.File], err = render("component/component.go.tmpl", c)
	if err != nil {
		return c, err
	}
	files[c.TestFile], err = render("component/component_test.go.tmpl", c)
	if err != nil {
		return c, err
	}
	undo, err := create(dir, files)
	if err != nil {
		return c, err
	}
	if err := atomicfile.Write(list.path, list.withDefinition(c.Name+"{Rate: 1}")); err != nil {
		undo()
		return c, fmt.Errorf("nothing was written: %w", err)
	}
	return c, nil
}

// typeName turns "health-bar", "health bar" or "healthBar" into "HealthBar".
func typeName(words string) (string, error) {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r == ' ' || r == '-' || r == '_' }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name.WriteString(string(letters))
	}
	if !token.IsIdentifier(name.String()) {
		return "", cli.Usagef("%q cannot name a component; use letters and digits, starting with a letter, as in HealthBar", words)
	}
	return name.String(), nil
}
