package ui_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/scenetest"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Bag lists the numbers from 0 up.
type Bag struct{ Count int }

func (b Bag) System() BagSystem {
	items := make([]int, b.Count)
	for i := range items {
		items[i] = i
	}
	return BagSystem{Items: actions.NewList(items...)}
}

type BagSystem struct {
	ect.System[Bag]
	Items actions.List[int]
	Name  actions.Value[string]
}

// Slot shows a number, which can be dragged unless it is 0. It takes the odd ones.
type Slot struct{ Item int }

func (s Slot) System() SlotSystem { return SlotSystem{Item: s.Item} }

type SlotSystem struct {
	traced[Slot]
	Button      validation.Sibling[*ui.ButtonSystem]
	Index, Item int
}

func (s *SlotSystem) OnItem(index, item int) {
	s.Index, s.Item, s.Button.Get().Text = index, item, fmt.Sprint(item)
}

func (s *SlotSystem) OnDrag() (int, bool)       { return s.Item, s.Item != 0 }
func (s *SlotSystem) AcceptsDrop(item int) bool { return item%2 == 1 }
func (s *SlotSystem) OnDrop(item int)           { s.note("took %d", item) }

func startList(t *testing.T, count int, keys string) *game {
	t.Helper()
	g := start(t, fmt.Sprintf(`
		Bag: Bag.count = %d
		UI: WindowStack = {}
		UI/W: Window = { layer = "popup", show_at_start = true }
		UI/W/List: Size.width = 200; ListView = { source = "/Bag", list = "Bag.Items", prefab = "row.toml", %s }
		UI/W/Done: Button.text = "Done"`, count, keys))
	g.Step(2)
	return g
}

// listed spells the rows from the top down, with a star on the one that has the focus.
func (g *game) listed() string {
	var rows []string
	for slot := range ect.Under[*SlotSystem](g.entity("List")) {
		rows = append(rows, slot.Button.Get().Text)
		if slot.Button.Get().HasFocus() {
			rows[len(rows)-1] += "*"
		}
	}
	return strings.Join(rows, " ")
}

func TestAGamepadReachesEveryRowOfAList(t *testing.T) {
	t.Parallel()
	g := startList(t, 8, "rows = 3")
	for _, step := range [][2]string{
		{"", "0* 1 2"}, {"ButtonDpadDown", "0 1* 2"}, {"ButtonDpadDown", "0 1 2*"}, {"ButtonDpadDown", "1 2 3*"}, {"PageDown", "4 5 6*"},
		{"PageDown", "5 6 7*"}, {"Down", "5 6 7"}, {"Up", "5 6 7*"}, {"PageUp", "4* 5 6"}, {"Up", "3* 4 5"},
	} {
		g.tap(strings.Fields(step[0])...)
		equal(t, "after "+step[0]+" the list", g.listed(), step[1])
	}

	g = startList(t, 7, "rows = 2, columns = 3")
	g.tap("Right", "Down", "Down")
	equal(t, "the grid", g.listed(), "3 4 5 6*")
}

func TestAListScrollsByTheWheelAndItsBar(t *testing.T) {
	t.Parallel()
	g := startList(t, 10000, "rows = 3")
	box := g.rect("List")
	equal(t, "its height", box.H(), 3*36+2*4)
	g.Move(box.Center())
	g.Scroll(-2)
	g.Step(1)
	equal(t, "after two notches", strings.ReplaceAll(g.listed(), "*", ""), "2 3 4")
	g.drag(box.Max.Sub(pixel.V(5, 10)), pixel.V(box.Max.X, 0))
	equal(t, "after a drag", strings.ReplaceAll(g.listed(), "*", ""), "9997 9998 9999")
}

func TestAListKeepsItsFocusAndScrollThroughChanges(t *testing.T) {
	t.Parallel()
	g := startList(t, 20, "rows = 3")
	items := &get[*BagSystem](g, "Bag").Items
	g.tap("Down", "Down", "Down", "Down", "Up")
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() {}, "2 3* 4"},
		{func() { items.Insert(0, 50, 51) }, "2 3* 4"},
		{func() { items.Replace(0, 3) }, "2 3* 4"},
		{func() { items.Set(2, 33) }, "2 33* 4"},
		{func() { items.Insert(2, 60, 61) }, "60 61 33*"},
		{func() { items.Delete(4) }, "60 61 4*"},
		{func() { items.Replace(1, items.Len()) }, "1*"},
		{func() { items.Delete(0) }, ""},
	} {
		step.change()
		g.Step(2)
		equal(t, "the list", g.listed(), step.want)
	}
	g.wantFocus("Done")
}

func TestAListAlwaysShowsItsElements(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10) {
		r := rand.New(rand.NewPCG(seed, 1))
		g := startList(t, 12, fmt.Sprintf("rows = 3, columns = %d", 1+seed%3))
		items, view := &get[*BagSystem](g, "Bag").Items, get[*ui.ListViewSystem](g, "List")
		for step := range 60 {
			for range r.IntN(3) {
				from := r.IntN(items.Len() + 1)
				items.Replace(from, min(from+r.IntN(3), items.Len()), slices.Repeat([]int{100 + step}, r.IntN(3))...)
			}
			g.tap([]string{"Up", "Down", "Down", "PageDown", "PageUp", "Left"}[r.IntN(6)])
			slots := slices.Collect(ect.Under[*SlotSystem](view.Entity()))
			equal(t, "the number of rows", len(slots), min(items.Len()-view.First(), 3*int(1+seed%3)))
			for i, slot := range slots {
				if slot.Index != view.First()+i || slot.Item != items.At(slot.Index) {
					t.Fatalf("seed %d, step %d: row %d from %d shows %d at %d", seed, step, i, view.First(), slot.Item, slot.Index)
				}
			}
		}
	}
}

func TestCheckFindsAListThatCannotShow(t *testing.T) {
	t.Parallel()
	_, _, faults := scenetest.Command(t, config(`
		Bag: Bag = {}
		A: ListView = { source = "/Bag", list = "Bag.Itmes", prefab = "row.toml" }
		B: ListView = { source = "/Bag", list = "Bag.Items", prefab = "view.toml" }
		C: Button = {}; Draggable = {}; DropTarget = {}`, &trace{}), "check")
	for _, want := range []string{"/Bag has no List Bag.Itmes; it has Bag.Items", "has the hook OnItem(index int, item int)", "OnDrag() (payload T", "OnDrop(payload T)"} {
		if !strings.Contains(faults, want) {
			t.Errorf("check says\n%swant it to say\n%s", faults, want)
		}
	}
}
