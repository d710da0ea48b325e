package inspector

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui"
)

const (
	menuRows = 12  // that show at once; a longer menu has a search field
	maxItems = 100 // that a search lists
)

// menu is a popup: a list to choose from, or whatever its body builds.
type menu struct {
	// search returns the items that match, which need not be more than maxItems.
	search func(text string) []item
	body   func(in *element)
	size   pixel.Vec
	whole  bool   // it shows all its items at once, however many
	title  string // if set, it says what the choice is for
	prompt string // if set, it has a search field however short it is, and that says this

	under      pixel.Rect
	text       string
	items      []item
	searchable bool
	cursor     int  // the item that Enter chooses, or -1
	moved      bool // by a key, since the last frame
	opened     bool
}

type item struct {
	text, note string
	current    bool
	act        func()
}

func listMenu(items []item) *menu {
	return &menu{search: func(text string) []item {
		found := slices.DeleteFunc(slices.Clone(items), func(it item) bool { return !containsFold(it.text, text) })
		if text != "" { // The shortest is the nearest.
			slices.SortStableFunc(found, func(a, b item) int { return len(a.text) - len(b.text) })
		}
		return found
	}}
}

func (v *view) openMenu(under pixel.Rect, m *menu) {
	v.menu, m.under, m.cursor = m, under, -1
	if m.search == nil {
		return
	}
	m.items = m.search("")
	rows := menuRows
	if m.whole {
		rows = int(v.size().Y/rowHeight) - 2
	}
	m.searchable = len(m.items) > rows || m.prompt != ""
	m.size = pixel.V(under.W(), float64(min(max(len(m.items), 1), rows))*rowHeight+8)
	var text render.Text
	for _, it := range m.items[:min(len(m.items), maxItems)] {
		text.Set(it.text+"     "+it.note, render.TextStyle{Size: textSize})
		m.size.X = max(m.size.X, min(text.Size().X+40, 380))
	}
	if m.title != "" {
		text.Set(m.title, render.TextStyle{Size: smallSize})
		m.size = pixel.V(max(m.size.X, min(text.Size().X+32, 380)), m.size.Y+rowHeight)
	}
	if m.searchable {
		m.size = pixel.V(max(m.size.X, 200), m.size.Y+rowHeight+4)
	}
}

func (v *view) menuPanel(in *element) {
	m := v.menu
	if m == nil {
		return
	}
	in.child("Backdrop", "backdrop").anchor(ui.PlaceFill, pixel.ZV).drags(drag{press: func(pixel.Vec) { v.menu = nil }})
	at := pixel.V(min(m.under.Min.X, v.size().X-m.size.X-6), m.under.Min.Y-2-m.size.Y)
	if at.Y < 4 {
		at.Y = min(m.under.Max.Y+2, v.size().Y-m.size.Y-4)
	}
	box := in.column("Menu", 4, 4).anchor(ui.PlaceBottomLeft, at.Floor()).sized(m.size.X, m.size.Y)
	ensure[ui.Panel, *ui.PanelSystem](box).Panel = ui.Panel{Color: 0x282e42ff, Radius: 6, Border: true}
	if m.body != nil {
		m.body(box)
		return
	}
	if m.title != "" {
		box.line("Title", "  "+m.title, smallSize, mutedColor)
	}
	if m.searchable {
		field := box.searchField("Search", m.text, cmp.Or(m.prompt, "Search"), func(text string) { m.text, m.items, m.cursor, m.moved = text, m.search(text), 0, true }).grow(0)
		if !m.opened {
			field.asField().Focus()
		}
	}
	list := box.column("Items", 0, 0).grow(1)
	if m.searchable {
		list.scroll()
	}
	for i, it := range m.items[:min(len(m.items), maxItems)] {
		b := list.button(strconv.Itoa(i), "", ui.ButtonFlat, func() { m.choose(v, it) }).selected(i == m.cursor).withHint(it.text + "   " + it.note)
		b.paintsText(it.text, func(c *render.Canvas, box pixel.Rect) {
			color := textColor
			if it.current && i != m.cursor {
				color = prefabColor
			}
			box = inset(box, 8, 8)
			box.Min.X = drawText(c, it.text, box, textSize, color) + 12
			drawTextRight(c, it.note, box, smallSize, mutedColor)
		})
		if i == m.cursor && m.moved {
			b.asButton().Reveal()
		}
	}
	m.opened, m.moved = true, false
	if len(m.items) == 0 {
		list.line("None", "  Nothing here", textSize, faintColor)
	} else if len(m.items) > maxItems {
		list.line("More", "  Search for the rest", smallSize, faintColor)
	}
}

func (m *menu) choose(v *view, it item) {
	v.menu = nil
	it.act()
}

// key reports whether the menu has a use for a key.
func (m *menu) key(v *view, k input.Key) bool {
	switch last := min(len(m.items), maxItems) - 1; {
	case last < 0:
		return false
	case k == input.KeyDown:
		m.cursor, m.moved = min(m.cursor+1, last), true
	case k == input.KeyUp:
		m.cursor, m.moved = max(m.cursor-1, 0), true
	case (k == input.KeyEnter || k == input.KeyKPEnter) && m.cursor >= 0:
		m.choose(v, m.items[m.cursor])
	default:
		return false
	}
	return true
}
