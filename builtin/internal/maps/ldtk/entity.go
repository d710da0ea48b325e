//go:build !trellis_noldtk

package ldtk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

// readEntity returns an entity as an object whose name and class are its identifier.
func (r *reader) readEntity(layer mapfile.Where, e *entity, gridSize int32) *maps.Object {
	at := r.where(layer.Place, "entity", e.Identifier)
	at.Place += fmt.Sprintf(" at (%d, %d)", e.Px[0], e.Px[1])
	size, position := pixel.V(float64(max(e.Width, 0)), float64(max(e.Height, 0))), pixel.V(float64(e.Px[0]), float64(e.Px[1]))
	r.within(at, "its place, its size or its pivot", position.X, position.Y, size.X, size.Y, e.Pivot[0], e.Pivot[1])
	o := &maps.Object{
		ID: numberOf(cmp.Or(e.IID, at.Place)), Key: e.IID, Name: e.Identifier, Class: e.Identifier, Place: at.Place, Size: size, Opacity: 1,
		Frame: pixel.IM.Moved(position), Box: pixel.Rect{Max: size}.Moved(size.ScaledXY(pixel.V(-e.Pivot[0], -e.Pivot[1]))),
		Properties: r.fields(at, e.FieldInstances, float64(gridSize)),
	}
	if prefab, _ := o.Properties.Get(maps.Prefab); prefab.Type == "file" && strings.HasSuffix(prefab.Value, ".toml") {
		file, _ := r.Resolve(at, "prefab", prefab.Value)
		o.Prefab = "/" + file
	}
	return o
}

// numberOf returns a short number for an entity's name, which stays while others come and go.
func numberOf(iid string) int { return int(crc32.ChecksumIEEE([]byte(iid))%999999) + 1 }

// fields returns those that have a value. A point among them is the middle of a cell of some side.
func (r *reader) fields(at mapfile.Where, fields []field, side float64) (found maps.Properties) {
	for _, f := range fields {
		p, ok, err := r.value(f.Type, f.Value, side)
		if err != nil {
			r.Fault(at, "the field %q does not hold what its type %.40s calls for; save the project again from LDtk", f.Identifier, f.Type)
		} else if ok {
			// A field belongs to the entity's definition, whatever prefab it gets, as the member of a class does.
			p.Name, p.Place, p.Default = f.Identifier, at.Place, true
			if name := maps.Canonical(p.Name); name == maps.Prefab || p.Type == "bool" && name != maps.Z {
				p.Name = name
			}
			found = append(found, p)
		}
	}
	return found
}

// value returns a field's value, unless that is null.
func (r *reader) value(kind string, raw json.RawMessage, side float64) (p maps.Property, ok bool, err error) {
	if len(raw) == 0 || string(raw) == "null" {
		return p, false, nil
	}
	var parts struct {
		CX, CY, X, Y, W, H int32
		EntityIID          string
	}
	switch itemKind, isArray := strings.CutPrefix(kind, "Array<"); {
	case isArray && !strings.HasPrefix(itemKind, "Array<"):
		p, err = r.list(strings.TrimSuffix(itemKind, ">"), raw, side)
	case kind == "Int" || kind == "Float":
		p.Type, p.Value, err = strings.ToLower(kind), string(raw), json.Unmarshal(raw, new(float64))
	case kind == "Bool":
		p.Type, p.Value, err = "bool", string(raw), json.Unmarshal(raw, new(bool))
	case kind == "Point":
		err = json.Unmarshal(raw, &parts)
		p.Type, p.Point = "point", pixel.V(float64(parts.CX)+0.5, float64(parts.CY)+0.5).Scaled(side)
	case kind == "EntityRef":
		err = json.Unmarshal(raw, &parts)
		p.Type, p.Value, p.Target = "object", parts.EntityIID, parts.EntityIID
	case kind == "Tile":
		p.Type, err = "list", json.Unmarshal(raw, &parts)
		for _, number := range []int32{parts.X, parts.Y, parts.W, parts.H} {
			p.Items = append(p.Items, maps.Property{Type: "int", Value: strconv.Itoa(int(number))})
		}
	case raw[0] != '"': // of a type that is newer than this reader
		p.Type, p.Value = "string", string(raw)
	default:
		p.Type, err = "string", json.Unmarshal(raw, &p.Value)
		if file, inside := mapfile.Join(r.file, p.Value); kind == "FilePath" && inside && p.Value != "" {
			p.Type, p.Value = "file", "/"+file
		} else if kind == "Color" {
			p.Type, p.Value = "color", strings.ToLower(p.Value)
		}
	}
	return p, true, err
}

func (r *reader) list(kind string, raw json.RawMessage, side float64) (maps.Property, error) {
	var items []json.RawMessage
	p := maps.Property{Type: "list"}
	if err := json.Unmarshal(raw, &items); err != nil {
		return p, err
	}
	for _, raw := range items {
		item, ok, err := r.value(kind, raw, side)
		if err != nil {
			return p, err
		}
		if ok {
			p.Items = append(p.Items, item)
		}
	}
	return p, nil
}
