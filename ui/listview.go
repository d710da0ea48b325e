package ui

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui/internal/layout"
)

// ListView repeats a prefab for the elements of an actions.List, and scrolls by whole rows. Only the rows that show exist, so a
// list of any length costs the same. A row lives for as long as its element shows, wherever that moves in the list.
//
// The systems on a row's top entity get their element, when it is made and after each change of the list, through this hook:
//
//	OnItem(index int, item T)
type ListView struct {
	List      string     `help:"a component of the source and one of its Lists, such as \"Inventory.Items\""`
	Prefab    prefab.Ref `help:"what shows one element"`
	Rows      int        `min:"1" max:"1000" help:"how many show at a time"`
	Columns   int        `min:"1" max:"100" help:"elements side by side, for a grid"`
	RowHeight float64    `min:"1" help:"in pixels"`
	Gap       float64    `min:"0" help:"pixels between two elements"`
}

// Validate refuses a view with nothing to show.
func (v ListView) Validate() error {
	if v.Prefab.IsZero() || v.List == "" {
		return errors.New(`it needs a list and a prefab, as in list = "Inventory.Items", prefab = "row.toml"`)
	}
	return nil
}

// System returns the state in which a ListView starts.
func (ListView) System() ListViewSystem { return ListViewSystem{view: ScrollView{Vertical: true}} }

// ListViewSystem runs a [ListView]. Its rows follow a change of the list when the pass ends.
type ListViewSystem struct {
	widget[ListView]
	Source scenerefs.Entity `ect:"late" help:"the entity that has the list"`

	view ScrollView // its Offset is in pixels, as if every row existed
	bar  barDrag
	rows []listRow // by index

	list    observableList `ect:"-"`
	started ListView       `ect:"-"` // the component, as of OnStart
	due     bool           `ect:"-"` // update has been asked for
}

type listRow struct {
	Entity ect.Entity
	Index  int
}

// observableList is a *actions.List.
type observableList interface {
	Len() int
	Subscribe(owner ect.AnySystem, handler func(actions.ListChange)) actions.Subscription
}

// First returns the index of the first element that shows.
func (s *ListViewSystem) First() int { return s.topLine() * s.Component().Columns }

// ScrollTo scrolls as little as it takes for the element at an index to show.
func (s *ListViewSystem) ScrollTo(index int) {
	line := index / s.Component().Columns
	s.setTopLine(min(max(s.topLine(), line-s.Component().Rows+1), line))
	s.updateSoon()
}

// Row returns the entity of the element at an index, while that shows.
func (s *ListViewSystem) Row(index int) (ect.Entity, bool) {
	if i := slices.IndexFunc(s.rows, func(r listRow) bool { return r.Index == index }); i >= 0 {
		return s.rows[i].Entity, s.rows[i].Entity.Alive()
	}
	return ect.Entity{}, false
}

func (s *ListViewSystem) pitch() float64 { return s.Component().RowHeight + s.Component().Gap }

func (s *ListViewSystem) lastTopLine() int {
	if s.list == nil {
		return math.MaxInt32
	}
	columns := s.Component().Columns
	return max((s.list.Len()+columns-1)/columns-s.Component().Rows, 0)
}

func (s *ListViewSystem) topLine() int {
	return int(clamp(math.Round(s.view.Offset.Y/s.pitch()), 0, float64(s.lastTopLine())))
}

func (s *ListViewSystem) setTopLine(line int) { s.view.Offset.Y = float64(max(line, 0)) * s.pitch() }

func (s *ListViewSystem) find() (observableList, error) {
	value, err := findObservable(s.Source.Get(), "List", s.Component().List)
	if err != nil {
		return nil, err
	}
	list, _ := reflect.TypeAssert[observableList](value)
	return list, nil
}

// OnCheck reports a list that is missing, and a row that cannot take its elements. It spawns one, which is then checked too.
func (s *ListViewSystem) OnCheck() error {
	list, err := s.find()
	if err != nil {
		return err
	}
	row, err := s.Component().Prefab.Spawn(s.Entity())
	if err != nil {
		return err
	}
	item := reflect.ValueOf(list).MethodByName("At").Type().Out(0)
	for system := range row.Systems() {
		if itemHook(system, item).IsValid() {
			return nil
		}
	}
	return fmt.Errorf("no system on the top entity of %s has the hook OnItem(index int, item %s)", s.Component().Prefab, item)
}

// itemHook returns a system's OnItem if that takes items of a type.
func itemHook(system ect.AnySystem, item reflect.Type) reflect.Value {
	hook := reflect.ValueOf(system).MethodByName("OnItem")
	if !hook.IsValid() || hook.Type().NumIn() != 2 || hook.Type().In(0) != reflect.TypeFor[int]() || !item.AssignableTo(hook.Type().In(1)) {
		return reflect.Value{}
	}
	return hook
}

// OnStart joins the layout, and shows the list as it is now.
func (s *ListViewSystem) OnStart() {
	s.widget.OnStart()
	list, err := s.find()
	if err != nil {
		ect.Fail(s, err)
		return
	}
	s.list, s.started, s.due = list, s.Component(), false
	list.Subscribe(s, s.follow)
	ect.AfterPass(s, s.update)
}

// OnStop leaves the layout, and lets go of the pointer.
func (s *ListViewSystem) OnStop() {
	s.widget.OnStop()
	s.bar, s.list = barDrag{}, nil
}

// OnUpdate follows the scroll bar, the wheel and a reload.
func (s *ListViewSystem) OnUpdate(float64) {
	first, end := s.shown()
	switch {
	case s.Component() != s.started:
		s.dropRows(func(listRow) bool { return s.Component().Prefab != s.started.Prefab })
		s.SetEnabled(false)
		s.SetEnabled(true)
	case len(s.rows) != end-first || len(s.rows) > 0 && s.rows[0].Index != first:
		s.updateSoon()
	}
}

func (s *ListViewSystem) shown() (first, end int) {
	first = s.First()
	return first, min(first+s.Component().Rows*s.Component().Columns, s.list.Len())
}

// follow keeps each row with its element, and what shows in view. A view that is at the top stays there, unless the focus would leave it.
func (s *ListViewSystem) follow(change actions.ListChange) {
	moved := func(index int) (now int, kept bool) {
		if index >= change.Index+change.Removed {
			return index + change.Added - change.Removed, true
		}
		return min(index, change.Index+change.Added), index < change.Index+change.Added
	}
	columns := s.Component().Columns
	if line := int(math.Round(s.view.Offset.Y / s.pitch())); line > 0 {
		first, _ := moved(line * columns)
		s.setTopLine(first / columns)
	}
	s.dropRows(func(r listRow) bool {
		_, kept := moved(r.Index)
		return !kept
	})
	for i := range s.rows {
		s.rows[i].Index, _ = moved(s.rows[i].Index)
		if holdsFocus(s.rows[i].Entity) {
			s.ScrollTo(s.rows[i].Index)
		}
	}
	s.updateSoon()
}

func holdsFocus(row ect.Entity) bool {
	for c := range ect.Under[control](row) {
		if window := windowOf(row); c.state().Focused || window != nil && window.lastControl() == c {
			return true
		}
	}
	return false
}

func (s *ListViewSystem) dropRows(unwanted func(listRow) bool) {
	s.rows = slices.DeleteFunc(s.rows, func(r listRow) bool {
		if unwanted(r) {
			r.Entity.Destroy()
		}
		return !r.Entity.Alive()
	})
}

func (s *ListViewSystem) updateSoon() {
	if !s.due {
		s.due = true
		ect.AfterPass(s, s.update)
	}
}

// update makes the rows those of the elements that show.
func (s *ListViewSystem) update() {
	s.due = false
	if !ect.IsRunning(s) {
		return
	}
	first, end := s.shown()
	s.dropRows(func(r listRow) bool { return r.Index < first || r.Index >= end })
	for place := range end - first {
		if place == len(s.rows) || s.rows[place].Index != first+place {
			row, err := s.Component().Prefab.Spawn(s.Entity())
			if err != nil {
				ect.Fail(s, err)
				return
			}
			if place < len(s.rows) {
				row.SetIndex(s.rows[place].Entity.Index())
			}
			s.rows = slices.Insert(s.rows, place, listRow{row, first + place})
		}
	}
	ect.AfterPass(s, s.handOutItems) // New rows have started by then.
}

func (s *ListViewSystem) handOutItems() {
	for _, row := range slices.Clone(s.rows) {
		for system := range row.Entity.Systems() {
			if s.list == nil || s.due || row.Index >= s.list.Len() { // A hook has changed the list, and there will be another round.
				return
			}
			at := []reflect.Value{reflect.ValueOf(row.Index)}
			item := reflect.ValueOf(s.list).MethodByName("At").Call(at)[0]
			if hook := itemHook(system, item.Type()); hook.IsValid() && ect.IsCallable(system) {
				ect.Call(system, func() { hook.Call(append(at, item)) })
			}
		}
	}
	s.place.cache.invalidate()
}

func (s *ListViewSystem) configure(n *node) {
	v := s.Component()
	n.list, n.scroll, n.bar, n.solid = s, &s.view, &s.bar, true
	n.setFlow(layout.Flow{Kind: layout.Grid, Gap: v.Gap, Columns: v.Columns}, 0)
	n.Min[layout.Y] = float64(v.Rows)*s.pitch() - v.Gap
	if s.lastTopLine() > 0 {
		n.Gutter[layout.X] = barGutter
	}
}

func (s *ListViewSystem) sizeRows(n *node) {
	for _, row := range n.childNodes {
		row.Fixed[layout.Y] = s.Component().RowHeight
	}
}

// setRange has a node that is laid out scroll as if every row existed.
func (s *ListViewSystem) setRange(n *node) {
	n.MaxOffset = layout.Pair{0, float64(s.lastTopLine()) * s.pitch()}
	n.Offset = layout.Pair{0, clamp(s.view.Offset.Y, 0, n.MaxOffset[layout.Y])}
}
