package build

import (
	"maps"
	"slices"
)

// A function into which others were inlined has a tree of those calls, and a list that says where in the tree each of its
// places is. Without the list a stack trace shows only the function itself, and the tree is never read.

const (
	// Offsets in a function's record. Its other data, located by offsets from one base, come after its extras.
	funcKind, funcDataCount = 40, 43
	inlineList, inlineTree  = 2, 3 // among the extras, and among the other data

	callSize, callName = 16, 4 // an entry of a tree
	noData             = 1<<32 - 1
)

// hasPlainInlines leaves out the wrappers and the runtime's special functions, whose trees recover reads.
func (t *funcTable) hasPlainInlines(f int) bool {
	return t.from(f + funcKind)[0] == 0 && t.word(f+funcExtraCount) > inlineList
}

// inlineTrees returns the trees that only the stripped functions use, given the records of all in their order. It returns
// none unless they follow the last record, as Go 1.26 has them.
func (t *funcTable) inlineTrees(records []int, stripped map[int]bool) [][]byte {
	needed, end := map[int]bool{noData: true}, 0 // by offset
	for _, f := range records {
		end = f + funcExtras + 4*t.word(f+funcExtraCount)
		for i := range int(t.from(f + funcKind)[funcDataCount-funcKind]) {
			needed[t.word(end)] = needed[t.word(end)] || i != inlineTree || !stripped[f] || !t.hasPlainInlines(f)
			end += 4
		}
	}
	offsets := slices.Sorted(maps.Keys(needed))
	for _, alignment := range []int{4, 8, 16, 32} {
		base := (end + alignment - 1) / alignment * alignment
		var trees [][]byte
		for i := range len(offsets) - 2 { // The last before noData has no known end.
			if from, to := base+offsets[i], base+offsets[i+1]; !needed[offsets[i]] && to <= len(t.data) {
				trees = append(trees, t.data[from:to-(to-from)%callSize])
			}
		}
		if !slices.ContainsFunc(trees, func(tree []byte) bool { return !t.isTree(tree) }) {
			return trees
		}
	}
	return nil
}

// isTree reports whether each entry has its padding, and locates the start of a name.
func (t *funcTable) isTree(tree []byte) bool {
	for call := range slices.Chunk(tree, callSize) {
		entry := funcTable{data: call}
		name := t.word(headerNames) + entry.word(callName)
		if entry.word(0) > 0xff || name >= t.word(headerValues) || t.data[name-1] != 0 {
			return false
		}
	}
	return true
}
