package inspector

import (
	"slices"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

// fewComponents is the most that an entity can have and start with all of them open.
const fewComponents = 5

// details is the right panel, which shows the selection.
type details struct {
	// These go by a key's text, so that they hold from one entity to the next.
	folds map[string]bool // whether it is open, where the user has chosen
	shown map[string]int  // how many more pages of a list

	diverged         map[string]bool // the state that has differed from its component since the entity was selected
	selectionChanged bool            // another entity has been selected
	focusName        bool            // the name is to get the keyboard
	added            string          // the key of a new component, until its card has been scrolled to
	listed           []string        // the keys of the last frame's components
	labelWidth       float64
	comparison       *comparison // nil until it is needed
}

func (v *view) detailsPanel(in *element, width float64) {
	d, e := &v.details, v.selection()
	panel := in.column("Details", 0, 0).sized(width, 0).fill(panelColor, 0)
	if !e.Alive() {
		d.focusName = false
		v.welcome(panel.column("Welcome", 5, 14))
		return
	}
	places := v.editor.Places(e)
	if !slices.Contains(places, v.place) { // It has been renamed or moved.
		i := slices.IndexFunc(places, func(p inspect.Place) bool { return p.File == v.place.File })
		v.place = places[max(i, 0)]
	}
	d.labelWidth = float64(int(width * 0.29))
	v.heading(panel.column("Entity", 4, 8), e, places)
	// Its kind changes with the selection, so that no widget carries its scrolling or typing over.
	list := panel.child("Components", v.selected.String()).grow(1)
	list.scroll()
	body := list.row("Margin", 0, 0).align(ui.AlignStart)
	body.child("Left", "gap").sized(8, 0)
	cards := body.column("Cards", 6, 0).grow(1)
	systems := slices.DeleteFunc(slices.Collect(e.Systems()), func(s *engine.System) bool { return s.Enclosing() != nil || !v.isShared(s) })
	v.showAdded(systems)
	if d.selectionChanged {
		d.diverged, d.selectionChanged = map[string]bool{}, false
	}
	for i, s := range systems {
		v.card(cards, s, 0, i == 0 || len(systems) <= fewComponents)
	}
	v.draftCard(cards)
	var add *element
	add = cards.button("Add", "Add a component", ui.ButtonNormal, func() { v.openMenu(add.rect(), v.componentMenu(inspect.Key{Entity: v.selected})) })
	cards.child("End", "gap").sized(0, 4)
}

func (v *view) welcome(in *element) {
	text := "Click an entity in the game or in the tree."
	if v.selected != (engine.Entity{}).ID() && !v.game.Editing {
		text = "The selected entity is not in the game now."
	}
	in.label("Text", text, textSize, textColor)
	in.child("Gap", "gap").sized(0, 6)
	for _, keys := range v.mainKeys() {
		row := in.row(keys[0], 0, 0)
		row.line("Keys", keys[0], textSize, prefabColor).sized(106, rowHeight-4)
		row.line("Does", keys[1], textSize, mutedColor).grow(1)
	}
}

func (v *view) heading(in *element, e engine.Entity, places []inspect.Place) {
	top := in.row("Top", 6, 0)
	top.checkbox("Enabled", e.Enabled(), func(on bool) { v.enable(inspect.Key{Entity: e.ID()}, on) }).withHint("Whether the entity is enabled")
	if v.selectsMany() {
		v.details.focusName = false
		top.line("Count", v.selectionName(), textSize+0.5, render.White).grow(1).withHint("An edit goes to all of them. Only the components that all have show.")
		top.menuButton("More", moreIcon(), ui.ButtonFlat, v.entityMenu).withHint("Duplicate, move, lock or delete them")
	} else {
		v.names(in, top, e)
	}
	v.placeRow(in, places)
}

func (v *view) enable(k inspect.Key, on bool) {
	v.editAll("Switch", k, func(k inspect.Key, at inspect.Place) error { return v.editor.Enable(k, at, on) })
}

// names adds an entity's name to the top row, and a row for its alias and groups.
func (v *view) names(in, top *element, e engine.Entity) {
	id := e.ID()
	name := top.field("Name", e.Name(), "", func(text string) { v.rename(id, text) }).withHint(e.Path() + "   " + id.String())
	if v.details.focusName {
		name.asField().Focus()
		v.details.focusName = false
	}
	if name := v.prefabOf(e); name != "" && v.game.Workshop != nil {
		top.iconButton("Prefab", cubeIcon(), ui.ButtonFlat, v.enterPrefab).withHint("Open " + name + " (Ctrl-E)")
	}
	top.menuButton("More", moreIcon(), ui.ButtonFlat, v.entityMenu).withHint("Create, duplicate, move or delete")

	tags := in.row("Tags", 6, 0)
	tags.field("Alias", e.Alias(), "alias", func(text string) { v.afterEdit(v.editor.SetAlias(id, v.place, text)) }).
		withHint("Its alias, by which any file can refer to it")
	tags.field("Groups", strings.Join(e.Groups(), ", "), "groups", func(text string) {
		v.afterEdit(v.editor.SetGroups(id, v.place, strings.Fields(strings.ReplaceAll(text, ",", " "))))
	}).withHint("Its groups, with commas between them")
}

func (v *view) placeRow(in *element, places []inspect.Place) {
	row := in.row("Place", 6, 0).withHint("Edits go to this instance as overrides, or to a prefab and so to all its instances")
	row.line("Label", "Edits go to", textSize, mutedColor).sized(64, rowHeight)
	text, color := describePlace(places, v.place)
	row.dropdown("Choice", text, color, func() *menu {
		var items []item
		for _, place := range places {
			text, _ := describePlace(places, place)
			items = append(items, item{text: text, current: place == v.place, act: func() { v.place = place }})
		}
		return listMenu(items)
	}).grow(1)
	if err := v.editor.Refusal; err != nil {
		in.label("Refusal", err.Error(), smallSize, warnColor)
	}
}

func describePlace(places []inspect.Place, place inspect.Place) (string, render.Color) {
	switch {
	case place.Live():
		return "this instance, not saved", warnColor
	case place != places[0]:
		return place.File + ", all instances", prefabColor
	case len(places) > 1:
		return "this instance, in " + place.File, textColor
	}
	return place.File, textColor
}

// fold returns whether a part of the panel is open, and what toggles it.
func (d *details) fold(name string, byDefault bool) (open bool, toggle func()) {
	open, chosen := d.folds[name]
	open = open || !chosen && byDefault
	return open, func() { d.folds[name] = !open }
}

// card shows a component, and those nested in it.
func (v *view) card(in *element, s *engine.System, depth int, startsOpen bool) {
	k := inspect.KeyOf(s)
	status, reason := s.Status()
	open, toggle := v.details.fold(k.String(), startsOpen)
	card := in.column(s.Name(), 2, 4).fill(cardColor.Lerp(render.White, 0.035*float64(depth%2)), 5)
	if w, ok := ect.Lookup[ui.Widget](card.entity); ok && v.details.added == k.String() && card.rect().Area() > 0 {
		w.Reveal()
		v.details.added = ""
	}
	head := card.row("Head", 4, 0)
	name := s.Name()
	head.button("Fold", "", ui.ButtonFlat, toggle).grow(1).paintsText(name+" "+status.String(), func(c *render.Canvas, box pixel.Rect) {
		chevronIcon(open).draw(c, pixel.V(box.Min.X+8, box.Center().Y), mutedColor)
		box.Min.X = drawText(c, name, inset(box, 19, 0), textSize+0.5, render.White) + 10
		c.FillCircle(pixel.V(box.Min.X, box.Center().Y-0.5), 3, statusColor(status))
		if status != engine.Running {
			drawText(c, status.String(), inset(box, 8, 0), smallSize, statusColor(status).Lerp(textColor, 0.2))
		}
	}).withHint(strings.TrimSuffix(s.Key()+" is "+status.String()+": "+reason, ": "))
	head.checkbox("Enabled", s.Enabled(), func(on bool) { v.enable(k, on) }).withHint("Whether the component is enabled")
	var more *element
	more = head.menuButton("More", moreIcon(), ui.ButtonFlat, func() *menu {
		return listMenu([]item{
			{text: "Nest a component in it…", act: func() { v.openMenu(more.rect(), v.componentMenu(k)) }},
			{text: "Remove", act: func() {
				if v.report(v.editor.CheckMany(len(v.chosen.list))) {
					v.editAll("Remove "+k.Component+" from", k, v.editor.RemoveComponent)
				}
			}},
		})
	}).withHint("Remove it, or nest another in it")
	if reason != "" && (open || status != engine.Disabled) {
		card.row("Reason", 0, 4).label("Text", reason, smallSize, statusColor(status).Lerp(textColor, 0.2)).grow(1)
	}
	if !open {
		return
	}
	f := form{view: v, system: s, in: card, left: float64(4 * depth)}
	f.fields(k, s.Kind(), s.Data())
	if !v.selectsMany() {
		f.references()
		f.state()
		f.wiring()
	}
	for nested := range s.Nested() {
		if v.isShared(nested) {
			v.card(card, nested, depth+1, true)
		}
	}
}

// draftCard shows a component that cannot be added until some of its fields are set.
func (v *view) draftCard(in *element) {
	draft := v.editor.Draft()
	if draft == nil || draft.Key.Entity != v.selected {
		return
	}
	card := in.column("Draft", 2, 4).fill(cardColor.Lerp(warnColor, 0.08), 5)
	head := card.row("Head", 4, 0)
	head.line("Name", " "+draft.Key.Component+" is not added yet", textSize+0.5, render.White).grow(1)
	head.iconButton("Discard", crossIcon(), ui.ButtonFlat, v.editor.Discard).withHint("Do not add it")
	card.row("Reason", 0, 4).label("Text", draft.Fault.Error(), smallSize, warnColor).grow(1)
	form{view: v, in: card}.fields(draft.Key, draft.Part.Kind, draft.Part.Data)
}

// showAdded opens the card of a component that the selection has not had before, and scrolls to it.
func (v *view) showAdded(systems []*engine.System) {
	d, keys := &v.details, make([]string, len(systems))
	for i, s := range systems {
		keys[i] = inspect.KeyOf(s).String()
		if !d.selectionChanged && !slices.Contains(d.listed, keys[i]) {
			d.folds[keys[i]], d.added = true, keys[i]
		}
	}
	d.listed = keys
}

func (v *view) componentMenu(in inspect.Key) *menu {
	var own, builtIn []item
	for _, kind := range v.game.World.Catalog().Kinds() {
		it := item{text: kind.Name, act: func() {
			v.editAll("Add "+kind.Name+" to", in, func(in inspect.Key, at inspect.Place) error { return v.editor.AddComponent(in, at, kind) })
		}}
		it.note, _, _ = strings.Cut(kind.Qualified, ".")
		if it.note == "" {
			own = append(own, it)
		} else {
			builtIn = append(builtIn, it)
		}
	}
	byText := func(a, b item) int { return strings.Compare(a.text, b.text) }
	slices.SortFunc(own, byText)
	slices.SortFunc(builtIn, byText)
	return listMenu(append(own, builtIn...))
}
