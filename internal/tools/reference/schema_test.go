package reference_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
)

func TestTheSchemaAndTheLoaderAgree(t *testing.T) {
	validate := Validator(t, output(t, "schema"))
	const entity = "[[entity]]\npath = 'A'\n"
	for valid, texts := range map[bool][]string{
		true: {
			"", "was = 'old.toml'", "was = ['/a/old.toml']\n[root]", "format = 1", "[root]", "root = { groups = 'a', Life.hp = 0, 'builtin.Transform' = {} }",
			entity + "id = '0b1e7a52-9c3d-4f60-8a11-2d4e6f708192'\nenabled = false\nlocal = true\nalias = 'a'\nwas = ['B']",
			entity + "Health = { max = 3.0, tags = ['a'], enabled = false }\n'Health#2'.max = 999\nMover.Leap.'Path#x'.steps = 1",
			entity + "Stuff = { at = [1, 2.5], tint = 'red', wait = '1m30s', mood = 'calm', prices.a = 1, box.width = 1, maybe = 2, renamed = '' }",
			entity + "Stuff = { at.y = 1, wait = 0.5, pair = [1, 2], small = -128 }",
			entity + "Watch = { one = '.', many = ['@a'] }\nWaves.list = [{ road = '.', count = 1 }]",
			entity + "Health = {}\n[[connect]]\nfrom = 'A:Health.Died'\nto = 'A:Health.Take'\narg = 1",
		},
		false: {
			"format = 2", "was = 1", "entities = []", "[entity]", "[[entity]]", "root.path = 'A'", "[[override]]", "[[connect]]\nfrom = 'A:Health.Died'",
			"connect = [{ from = 'Died', to = 'Kill' }]",
			entity + "Helth = {}", entity + "Health = 3", entity + "Health.mx = 1", entity + "Health.max = 1000", entity + "Health.max = 2.5",
			entity + "'Health#2'.max = -1", entity + "'Health#' = {}", entity + "Mover.Leap.height = 'high'", entity + "delete = true",
			entity + "id = 'hero'", entity + "Stuff.at = [1, 2, 3]", entity + "Stuff.at.z = 1", entity + "Stuff.count = -1",
			entity + "Stuff.small = 128", entity + "Stuff.wait = 'soon'", entity + "Stuff.wait = -1", entity + "Stuff.prices.a = 'b'",
			entity + "Stuff.box.depth = 1", entity + "Watch.many = 'A'", entity + "Chase.target = 1", entity + "Waves.list = [{ count = 0 }]",
		},
	} {
		for _, text := range texts {
			_, loadErr := apptest.TryStart(t, Config(Files("main.toml", text)))
			if err := validate([]byte(text)); (err == nil) != valid || (loadErr == nil) != valid {
				t.Errorf("%s\nthe schema: %v\nthe loader: %v", text, err, loadErr)
			}
		}
	}
}

func TestTheSchemaCarriesHelpAndDefaults(t *testing.T) {
	var schema struct {
		Definitions map[string]struct{ Properties map[string]json.RawMessage }
	}
	if err := json.Unmarshal([]byte(output(t, "schema")), &schema); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{
		"Health.max":   `{ "description": "hit points", "type": "integer", "default": 10, "minimum": 0, "maximum": 999 }`,
		"Chase.target": `{ "description": "whom to chase (reference to Health)", "type": "string" }`,
		"Stuff.mood":   `{ "default": "calm", "anyOf": [ { "enum": [ "calm", "very_angry" ] }, { "type": "string" } ] }`,
	} {
		component, field, _ := strings.Cut(key, ".")
		if got := strings.Join(strings.Fields(string(schema.Definitions[component].Properties[field])), " "); got != want {
			t.Errorf("%s: got %s", key, got)
		}
	}
}

func TestSchemaWritesAFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "schema.json")
	printed := output(t, "schema", "--output", name)
	if written, err := os.ReadFile(name); err != nil || printed != "" || string(written) != output(t, "schema") {
		t.Errorf("the file differs from standard output: %v", err)
	}
}

// Taplo completes the keys that a table lists itself, unless it also has an allOf.
func TestEachTableListsItsOwnKeysForCompletion(t *testing.T) {
	type table struct {
		Properties, Definitions map[string]*table
		Items                   *table
	}
	var schema table
	text := output(t, "schema")
	if err := json.Unmarshal([]byte(text), &schema); err != nil || strings.Contains(text, `"allOf"`) {
		t.Fatalf("the schema has an allOf, or is not JSON: %v", err)
	}
	for i, entity := range []*table{schema.Properties["root"], schema.Properties["entity"].Items, schema.Properties["override"].Items} {
		if entity.Properties["alias"] == nil || entity.Properties["Health"] == nil {
			t.Errorf("table %d lacks its settings or the components", i)
		}
	}
	if health := schema.Definitions["Health"].Properties; health["max"] == nil || health["Transform"] != nil {
		t.Error("Health lists other keys than its own")
	}
}
