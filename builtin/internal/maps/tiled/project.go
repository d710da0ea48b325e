//go:build !trellis_notiledjson

package tiled

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

// maxDefaults bounds the members of all classes together, each counted wherever it is nested.
const maxDefaults = 1 << 16

// classes is what a reader knows from Tiled's project files. They are looked for when a class is first met.
type classes struct {
	projects map[string]project // by a folder that they hold for
	known    map[classUse]maps.Properties
	count    int // of the properties in known
	nesting  int
}

// project is the classes of a project file by their names, each with its members as properties.
type project map[string]*element

type classUse struct {
	class  *element
	prefix string
}

func (r *reader) class(name string) *element {
	if name == "" {
		return nil
	}
	return r.projectFor(path.Dir(r.file))[name]
}

// defaults returns the members of a class, each with a prefix.
func (r *reader) defaults(name, prefix string) maps.Properties {
	const maxNesting = 32
	use := classUse{r.class(name), prefix}
	found, known := r.known[use]
	if known || use.class == nil {
		return found
	}
	r.count++
	if r.nesting == maxNesting || r.count > maxDefaults {
		r.fault(use.class, "the class %q holds itself, or its classes have more than %d members in all; nest fewer", name, maxDefaults)
		r.count = maxDefaults
		return nil
	}
	r.nesting++
	found = r.members(use.class, prefix, "")
	r.nesting--
	for i := range found {
		found[i].Default = true
	}
	if r.known == nil {
		r.known = map[classUse]maps.Properties{}
	}
	r.known[use], r.count = found, r.count+len(found)
	return found
}

// declared returns the member of a value with the type that its class declares. JSON does not repeat that.
func (r *reader) declared(tag *element, class string) *element {
	if !tag.isJSON || r.class(class) == nil {
		return tag
	}
	for list := range r.class(class).all("properties") {
		for member := range list.all("property") {
			if member.text("name", "") == tag.text("name", "") {
				typed := *tag
				typed.attributes = nil
				typed.set("type", member.text("type", "string"))
				typed.set("propertytype", member.text("propertytype", ""))
				typed.attributes = append(typed.attributes, tag.attributes...)
				return &typed
			}
		}
	}
	return tag
}

// projectFor returns the project in a folder, or else in the nearest above it. Of several the first by name counts.
func (r *reader) projectFor(dir string) project {
	p, known := r.projects[dir]
	if known {
		return p
	}
	entries, _ := fs.ReadDir(r.FS, dir) // A folder that cannot be listed has none.
	i := slices.IndexFunc(entries, func(e fs.DirEntry) bool {
		return !e.IsDir() && e.Name()[0] != '.' && strings.EqualFold(path.Ext(e.Name()), ".tiled-project")
	})
	if i >= 0 {
		p = r.readProject(path.Join(dir, entries[i].Name()))
	} else if dir != "." {
		p = r.projectFor(path.Dir(dir))
	}
	if r.projects == nil {
		r.projects = map[string]project{}
	}
	r.projects[dir] = p
	return p
}

// readJSON returns the value of a file that is always JSON.
func (r *reader) readJSON(name, kind string) (*value, error) {
	data, err := r.Text(name, kind, "split it")
	if err != nil {
		return nil, err
	}
	return parseValue(r.FS, name, data)
}

func (r *reader) readProject(name string) project {
	v, err := r.readJSON(name, "project")
	if err != nil {
		r.Report(err)
		return nil
	}
	p, c := project{}, &converter{file: name}
	if old, ok := mapfile.Join(name, v.textOf("objectTypesFile")); ok {
		r.readObjectTypes(p, old)
	}
	for _, class := range c.list(v, "propertyTypes") {
		if class.textOf("type") == "class" {
			e := c.bare("class", class)
			c.properties(e, class.get("members"), nil)
			p[class.textOf("name")] = e
		}
	}
	if c.err != nil {
		r.Report(c.err)
	}
	return p
}

// readObjectTypes adds the classes from before Tiled 1.9. A project names their file even if there is none.
func (r *reader) readObjectTypes(p project, name string) {
	if info, err := fs.Stat(r.FS, name); err != nil || info.IsDir() {
		return
	}
	root, err := r.parseFile(name, "objecttypes")
	if err != nil {
		r.Report(err)
		return
	}
	for class := range root.all("objecttype") {
		list := &element{name: "properties"}
		for member := range class.all("property") {
			list.add(member).set("value", member.text("default", zeroOf(member.text("type", ""))))
		}
		class.add(list)
		p[class.text("name", "")] = class
	}
}

func zeroOf(kind string) string {
	switch kind {
	case "bool":
		return "false"
	case "int", "float":
		return "0"
	}
	return ""
}
