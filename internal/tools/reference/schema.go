package reference

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
)

// schema is the part of JSON Schema, draft 7, that is used here. Editors' TOML tools know no later draft.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	MinItems    int                `json:"minItems,omitempty"`
	MaxItems    int                `json:"maxItems,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Patterned   map[string]*schema `json:"patternProperties,omitempty"`
	Others      *schema            `json:"additionalProperties,omitempty"`
	Names       *schema            `json:"propertyNames,omitempty"`
	Not         *schema            `json:"not,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	If          *schema            `json:"if,omitempty"`
	Then        *schema            `json:"then,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

// The definitions that are not components. No component can have their names.
const (
	anyComponents = "any.components"
	componentName = "component.name"
)

func ref(name string) *schema {
	return &schema{Ref: "#/definitions/" + url.PathEscape(strings.ReplaceAll(name, "~", "~0"))}
}

func typed(name, help string) *schema { return &schema{Type: name, Description: help} }

// closed returns a table with those keys and no others.
func closed(properties map[string]*schema, required ...string) *schema {
	return &schema{Type: "object", Properties: properties, Required: required, Others: &schema{Not: &schema{}}}
}

// keysOrComponents allows those keys in a table, and the names of components.
func keysOrComponents(keys map[string]*schema) *schema {
	return &schema{AnyOf: []*schema{{Enum: slices.Sorted(maps.Keys(keys))}, ref(componentName)}}
}

// entityTable returns a [root], [[entity]] or [[override]]. It lists the components among its own keys, since Taplo completes no key
// that stands beside an allOf.
func entityTable(table syntax.Table, components *schema, required ...string) *schema {
	own := settings(table)
	all := maps.Clone(components.Properties)
	maps.Copy(all, own)
	return &schema{Type: "object", Properties: all, Patterned: components.Patterned, Required: required, Names: keysOrComponents(own)}
}

// componentTable returns a table with those keys, and nested components. Listing every component within every other makes Taplo
// time out, so they stand behind a condition that always holds: validators follow it, and completion does not.
func componentTable(keys map[string]*schema) *schema {
	return &schema{Type: "object", Properties: keys, Names: keysOrComponents(keys), If: &schema{}, Then: ref(anyComponents)}
}

// Schema returns a JSON Schema of the scenes, prefabs and data assets of a game. It knows each name in its own spelling and its former ones.
func Schema(catalog *engine.Catalog) []byte {
	d := describer{catalog: catalog}
	components := &schema{Properties: map[string]*schema{}, Patterned: map[string]*schema{}}
	definitions := map[string]*schema{anyComponents: components}
	var names []string
	for _, kind := range catalog.Kinds() {
		definitions[kind.Name] = d.component(kind)
		own := syntax.ComponentNames(kind)
		for i, name := range own {
			components.Properties[name], own[i] = ref(kind.Name), regexp.QuoteMeta(name)
		}
		components.Patterned["^("+strings.Join(own, "|")+")#"] = ref(kind.Name)
		names = append(names, own...)
	}
	definitions[componentName] = &schema{Pattern: "^(" + strings.Join(names, "|") + ")(" + syntax.LabelPattern + ")?$"}

	list := func(help string, item *schema) *schema { return &schema{Type: "array", Description: help, Items: item} }
	end := func(help string) *schema {
		return &schema{Type: "string", Description: help, Pattern: syntax.EndPattern}
	}
	file := closed(map[string]*schema{
		syntax.FormatKey:        {Type: "integer", Description: "the version of the file format", Minimum: new(1.0), Maximum: new(float64(syntax.Format))},
		syntax.FormerPathsKey:   texts("former paths of this file, so that old saved games find it"),
		string(syntax.Root):     entityTable(syntax.Root, components),
		string(syntax.Entity):   list("an entity; a parent comes before its children", entityTable(syntax.Entity, components, syntax.KeyPath.Key())),
		string(syntax.Override): list("a change to an entity that a prefab brought", entityTable(syntax.Override, components, syntax.KeyPath.Key())),
		string(syntax.Connect): list("an action that calls a method", closed(map[string]*schema{
			syntax.From:      end(`an action, as in "World/Bat:Chase.Caught"`),
			syntax.To:        end(`a method, as in "World/Hero:Movement.Stun"`),
			syntax.Arg:       {Description: "a constant that the method gets in place of the action's value"},
			syntax.Confirmed: {Type: "boolean", Description: "a local receiver hears only of ticks that the server has confirmed"},
		}, syntax.From, syntax.To)),
	})
	for _, kind := range catalog.DataKinds() {
		file.Properties[syntax.BaseKey] = typed("string", "the data asset to build on, relative to this file")
		for _, name := range append([]string{kind.Name}, kind.Was...) {
			file.Properties[name] = closed(d.properties(reflect.ValueOf(kind.NewData()).Elem(), nil))
		}
	}
	file.Properties[string(syntax.Root)].Description = "the top entity of a prefab; a scene has none"
	file.Dialect, file.Title, file.Definitions = "http://json-schema.org/draft-07/schema#", "Trellis scene or prefab", definitions
	text, err := json.MarshalIndent(file, "", " ")
	if err != nil {
		panic(fmt.Sprintf("trellis: the schema is not JSON: %v", err))
	}
	return append(text, '\n')
}

// texts returns a list of strings, of which one alone needs no brackets.
func texts(help string) *schema {
	return &schema{Description: help, AnyOf: []*schema{{Type: "array", Items: typed("string", "")}, typed("string", "")}}
}

// settings describes the keys other than components that a kind of table takes.
func settings(table syntax.Table) map[string]*schema {
	values := map[syntax.Role]*schema{
		syntax.KeyPath:    typed("string", `place and name, from the top of the file, as in "World/Hero"`),
		syntax.KeyPrefab:  typed("string", "the prefab to build on, relative to this file"),
		syntax.KeyID:      {Type: "string", Description: "a UUID; derived from the path when absent", Pattern: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"},
		syntax.KeyEnabled: typed("boolean", "the entity's own flag, true by default"),
		syntax.KeyAlias:   typed("string", `a world-wide name: "player" lets anything refer to "@player"`),
		syntax.KeyGroups:  texts("names for World.Group; they add to the prefab's"),
		syntax.KeyLocal:   typed("boolean", "this subtree belongs to one machine: out of state hashes, snapshots and the network"),
		syntax.KeyRemove:  texts(`components to drop from the prefab, as in "Movement/Jump"`),
		syntax.KeyDelete:  typed("boolean", "drop this entity"),
		syntax.KeyWas:     texts(`former names, or former paths that start with "/"`),
	}
	keys := map[string]*schema{}
	for _, role := range table.Settings() {
		keys[role.Key()] = values[role]
	}
	return keys
}

func (d *describer) component(kind *engine.Kind) *schema {
	keys := d.properties(reflect.ValueOf(kind.NewData()).Elem(), nil)
	keys[syntax.KeyEnabled.Key()] = typed("boolean", "the component's own flag, true by default")
	for i := range kind.Links {
		l := &kind.Links[i]
		s := typed("string", strings.TrimPrefix(l.Help+" ("+referenceType(l)+")", " "))
		if l.Kind == engine.ListRef {
			s.Type, s.Items = "array", typed("string", "")
		}
		for _, name := range append([]string{l.Key}, l.Was...) {
			if l.Kind.IsReference() {
				keys[name] = s
			}
		}
	}
	return componentTable(keys)
}

// properties describes the fields of the struct v, which holds their defaults. outer is the field whose limits hold for them too.
func (d *describer) properties(v reflect.Value, outer *shape.Field) map[string]*schema {
	keys := map[string]*schema{}
	for _, f := range shape.Of(v.Type()).Keys.List {
		limited := &f
		if f.Min == nil && f.Max == nil && outer != nil {
			limited = outer
		}
		value := v.FieldByIndex(f.Index)
		s := d.value(value, limited)
		s.Description = f.Help
		if f.Type.Kind() != reflect.Pointer {
			s.Default = d.encoder.JSON(value)
		}
		for _, name := range append([]string{f.Key}, f.Was...) {
			keys[name] = s
		}
	}
	return keys
}

func (d *describer) value(v reflect.Value, f *shape.Field) *schema {
	t := v.Type()
	if slices.Contains(d.open, t) {
		return &schema{}
	}
	d.open = append(d.open, t)
	defer func() { d.open = d.open[:len(d.open)-1] }()
	element := func() *schema { return d.value(reflect.New(t.Elem()).Elem(), f) }
	switch class := shape.Of(t).Class; class {
	case shape.Bool:
		return typed("boolean", "")
	case shape.Int, shape.Uint, shape.Float:
		return number(t, class, f)
	case shape.Duration:
		return &schema{AnyOf: []*schema{{Type: "string", Pattern: `^[-+]?(0|([0-9.]+(ns|us|µs|μs|ms|s|m|h))+)$`}, number(t, shape.Float, f)}}
	case shape.Text:
		s := &schema{AnyOf: []*schema{typed("string", ""), typed("number", "")}}
		if names := shape.Of(t).Names(); len(names) > 0 {
			s.AnyOf = []*schema{{Enum: names}, typed("string", "")} // the type may read more than it writes
		}
		return s
	case shape.Color:
		return &schema{AnyOf: []*schema{typed("string", ""), closed(d.properties(v, f))}}
	case shape.Vector:
		return &schema{AnyOf: []*schema{{Type: "array", Items: d.value(v.Field(0), f), MinItems: 2, MaxItems: 2}, closed(d.properties(v, f))}}
	case shape.Struct:
		if !shape.Of(t).OneOf {
			return closed(d.properties(v, f))
		}
		s := &schema{}
		for _, key := range shape.Of(t).Keys.List {
			s.AnyOf = append(s.AnyOf, d.value(key.In(v), f))
		}
		return s
	case shape.List:
		s := &schema{Type: "array", Items: element()}
		if t.Kind() == reflect.Array {
			s.MinItems, s.MaxItems = t.Len(), t.Len()
		}
		return s
	case shape.Map:
		return &schema{Type: "object", Others: element()}
	case shape.Pointer:
		return element()
	default:
		return typed("string", "")
	}
}

func number(t reflect.Type, class shape.Class, f *shape.Field) *schema {
	finite := func(limit *float64) *float64 {
		if limit == nil || math.IsInf(*limit, 0) || math.IsNaN(*limit) {
			return nil
		}
		return limit
	}
	s := &schema{Type: "integer", Minimum: finite(f.Min), Maximum: finite(f.Max)}
	if class == shape.Float {
		s.Type = "number"
	}
	switch size := math.Ldexp(1, t.Bits()); {
	case class == shape.Uint && t.Bits() < 32:
		s.Minimum, s.Maximum = cmp.Or(s.Minimum, new(0.0)), cmp.Or(s.Maximum, new(size-1))
	case class == shape.Uint:
		s.Minimum = cmp.Or(s.Minimum, new(0.0))
	case class == shape.Int && t.Bits() < 32:
		s.Minimum, s.Maximum = cmp.Or(s.Minimum, new(-size/2)), cmp.Or(s.Maximum, new(size/2-1))
	}
	return s
}
