package tomldoc

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestPiecesAddUpToTheWhole(t *testing.T) {
	lines := []string{
		"[[a]]", "[[a]]", "[[a]]\nx = [1, { y = 2 }] # c", "[[b]]\nk.l = 'v'", "[[ 'a' ]]\r", "[a.t]\nz = 1", "[[a.list]]", "[b.t]", "[root]", "[[c]]",
		"[[a]]\ns = '''\n[[a]]\n'''", "[[a]]\nn = [\n[[1]]\n]", "c = []", "[[a]]\nx = 1\nx = 2",
	}
	random, joined := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		var b strings.Builder
		for range 1 + random.IntN(8) {
			b.WriteString(lines[random.IntN(len(lines))] + "\n")
		}
		text := b.String()
		doc := &Doc{Text: text}
		if !parseInPieces(doc, []byte(text), 2+random.IntN(3)) {
			continue
		}
		joined++
		whole, err := Parse("", []byte(text))
		if err != nil || !reflect.DeepEqual(doc.Root, whole.Root) || !reflect.DeepEqual(doc.Headers, whole.Headers) {
			t.Fatalf("the pieces differ from the whole (%v):\n%s", err, text)
		}
	}
	if joined < 500 {
		t.Errorf("only %d files were read in pieces", joined)
	}
}
