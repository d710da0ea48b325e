package tomldoc

import (
	"bytes"
	"sync"
)

// minPiece is the fewest bytes that are worth a goroutine.
const minPiece = 128 << 10

// parseInPieces reads a large file on several cores, cut before lines such as [[entity]]. It reports false, and leaves doc
// alone, if the file has a fault or if the pieces do not simply add up.
//
// A cut within a string or an array leaves that unfinished in the piece before it, which is a fault.
func parseInPieces(doc *Doc, text []byte, pieces int) bool {
	cuts := []int{0}
	for i := 1; i < pieces; i++ {
		if cut := nextElement(text, max(len(text)/pieces*i, cuts[len(cuts)-1])); cut >= 0 {
			cuts = append(cuts, cut)
		}
	}
	builders := make([]*builder, len(cuts))
	cuts = append(cuts, len(text))
	var running sync.WaitGroup
	for i := 1; i < len(builders); i++ {
		running.Go(func() { builders[i] = build(doc, text, cuts[i], cuts[i+1]) })
	}
	builders[0] = build(doc, text, 0, cuts[1])
	running.Wait()
	for i, b := range builders {
		if len(b.faults) > 0 || b.parser.Error() != nil || i > 0 && !builders[0].appendPiece(b) {
			return false
		}
	}
	doc.Root, doc.Headers = builders[0].root, builders[0].headers
	return true
}

// nextElement returns the start of the next line after from that looks like [[name]], or -1.
func nextElement(text []byte, from int) int {
	for {
		i := bytes.Index(text[from:], []byte("\n[["))
		if i < 0 {
			return -1
		}
		from += i + 1
		if end := bytes.IndexAny(text[from:], ".]\n"); end >= 0 && text[from+end] == ']' {
			return from
		}
	}
}

// appendPiece adds the piece that follows, if all that it holds is further [[elements]].
func (b *builder) appendPiece(next *builder) bool {
	isList := func(n *Node) bool { return n.Kind == Array && n.Form == Header }
	for list := next.root.First; list != nil; {
		following, own := list.Next, b.find(b.root, []byte(list.Key))
		list.Next = nil
		switch {
		case !isList(list), own != nil && !isList(own):
			return false
		case own == nil:
			b.insert(b.root, list)
		default:
			own.last.Next, own.last, own.Len = list.First, list.last, own.Len+list.Len
		}
		list = following
	}
	b.headers = append(b.headers, next.headers...)
	return true
}
