package builtin

import (
	"fmt"
	"hash/fnv"
	"path"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// objectPlan is what the spawn of an object depends on. Saved games hold a digest of how %#v prints it, so it may not change.
type objectPlan struct {
	name, prefab    string
	texts           [][2]string
	position, scale pixel.Vec
	rotation        float64
	size            pixel.Vec
	round           bool
}

// spawnPlan is an object that spawns, and how.
type spawnPlan struct {
	objectPlan
	optional [][2]string // the overrides that count only where they fit
	digest   string      // of those two and the map

	object  *maps.Object
	layer   *maps.Layer
	ofClass prefab.Ref // unless the object has a prefab of its own
	fault   error
}

// objectPlans is all that a map spawns.
type objectPlans struct {
	content  *maps.Map
	mapKey   string
	list     []spawnPlan // in the order of spawning
	byDigest map[string]*spawnPlan
	names    map[string]string  // of the entities, by the keys of their objects
	places   map[ect.Entity]int // a guess at where each entity is in the system's spawned
}

// plans returns what the map spawns as it is now.
func (s *TilemapSystem) plans() *objectPlans {
	m, p := s.followClasses(s.content()), &s.objects
	if p.byDigest != nil && p.content == m && p.mapKey == s.mapKey() {
		return p
	}
	*p = objectPlans{content: m, mapKey: s.mapKey(), byDigest: map[string]*spawnPlan{}, places: map[ect.Entity]int{}}
	if m == nil {
		return p
	}
	p.choose(&s.classes)
	p.nameObjects()
	for i := range p.list {
		plan := &p.list[i]
		_, byClass := s.classes.prefabs[plan.object.Class]
		plan.place(m)
		p.override(plan, byClass)
		hash := fnv.New64a()
		fmt.Fprintf(hash, "%q %#v", p.mapKey, plan.objectPlan)
		if len(plan.optional) > 0 {
			fmt.Fprintf(hash, "%q", plan.optional)
		}
		plan.digest = strconv.FormatUint(hash.Sum64(), 36)
		p.byDigest[plan.digest] = plan
	}
	return p
}

// choose lists the objects that spawn, each with its prefab.
func (p *objectPlans) choose(classes *classTable) {
	var all []spawnPlan
	files := map[string]bool{}
	for _, l := range p.content.Layers {
		for _, o := range l.Objects {
			plan := spawnPlan{objectPlan: objectPlan{prefab: o.Prefab}, object: o, layer: l}
			if ref := classes.prefabs[o.Class]; maps.HasClasses && !ref.IsZero() && !o.NamesPrefab() {
				plan.prefab, plan.ofClass = "/"+ref.String(), ref
			}
			if plan.prefab != "" {
				all, files[plan.prefabName()] = append(all, plan), true
			}
		}
	}
	// An instance bears its file's name for a moment, and a reference to an object of that name must not catch it then.
	for _, early := range [...]bool{true, false} {
		for i := range all {
			if files[all[i].object.Name] == early {
				p.list = append(p.list, all[i])
			}
		}
	}
}

func (plan *objectPlan) prefabName() string {
	return strings.TrimSuffix(path.Base(plan.prefab), path.Ext(plan.prefab))
}

// nameObjects gives each object a name of its own that is fit for a path. One that has no name, or not the first
// with its name, is told by its id, as in "coin#12".
func (p *objectPlans) nameObjects() {
	taken := map[string]bool{}
	fit := strings.NewReplacer("/", "_", ":", "_", "@", "_")
	p.names = map[string]string{}
	for i := range p.list {
		o := p.list[i].object
		base := o.Name
		if strings.Trim(base, ".") == "" {
			base = p.list[i].prefabName()
		}
		name := fit.Replace(base)
		for n := o.ID; taken[name] || base != o.Name && n == o.ID; n++ {
			name = fit.Replace(base) + "#" + strconv.Itoa(n)
		}
		taken[name], p.names[o.Key], p.list[i].name = true, name, name
	}
	delete(p.names, "")
}

func (plan *spawnPlan) place(m *maps.Map) {
	o := plan.object
	plan.position, plan.rotation = fromTiled(m).Project(o.Centre().Add(plan.layer.Offset)), 0-o.Rotation
	plan.size, plan.round, plan.scale = o.Footprint(), o.Round, pixel.V(1, 1)
	if o.Tile != nil {
		plan.size = o.Tile.Frame.Size()
		plan.scale = pixel.V(sign(o.GID&maps.FlipX != 0)*o.Size.X/plan.size.X, sign(o.GID&maps.FlipY != 0)*o.Size.Y/plan.size.Y)
	}
}

// speller spells the properties of a layer's objects for the entities that those spawn.
func (p *objectPlans) speller(l *maps.Layer) *maps.Speller {
	return &maps.Speller{
		Place: pixel.IM.Moved(l.Offset).Chained(fromTiled(p.content)),
		Reference: func(reference *maps.Property) string {
			if name, ok := p.names[reference.Target]; ok {
				return "../" + name
			}
			return ""
		},
	}
}

// override gives a plan the keys and values that its object's properties stand for. Those of an object that names its prefab were
// written for that, and must all fit, unless Classes has its class.
func (p *objectPlans) override(plan *spawnPlan, byClass bool) {
	o, speller := plan.object, p.speller(plan.layer)
	if byClass || !o.NamesPrefab() {
		plan.optional = spellAll(o.Offers(), speller)
		return
	}
	plan.optional, plan.texts = spellAll(o.DefaultOverrides(), speller), spellAll(o.Overrides(), speller)
	for _, property := range o.Overrides() {
		property.Spell(&maps.Speller{Reference: func(reference *maps.Property) string {
			if reference.Target != "" && speller.Reference(reference) == "" {
				plan.fault = maps.DanglingReference(&property, reference)
			}
			return ""
		}})
	}
}

func spellAll(properties maps.Properties, speller *maps.Speller) (texts [][2]string) {
	for i := range properties {
		if value := properties[i].Spell(speller); value != "" || properties[i].Type == "string" {
			texts = append(texts, [2]string{properties[i].Name, value})
		}
	}
	return texts
}
