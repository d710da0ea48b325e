package atlas

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// document is a JSON file of TexturePacker, Aseprite or a packer that writes as they do.
type document struct {
	Frames   *regions
	Textures []struct { // Phaser's form, with every page in one file
		Image  string
		Frames regions
	}
	Animations json.RawMessage // Pixi's: the names of regions, by the animation's name
	Meta       struct {
		Image     string
		Related   []string `json:"related_multi_packs"`
		FrameTags []tag
		Slices    []slice
	}
}

type region struct {
	Filename         string
	Frame            *box // where it is stored. The size is the upright one.
	Rotated          bool // a quarter turn clockwise
	SpriteSourceSize *box // where that lies in the picture before trimming
	SourceSize       *box
	Pivot, Anchor    *point // in shares of SourceSize
	Scale9Borders    *box   // the middle of nine
	Borders          *struct{ Left, Top, Right, Bottom number }
	Duration         *number // in milliseconds
	Triangles        [][]number
}

type tag struct {
	Name, Direction  string
	From, To, Repeat number
}

type slice struct {
	Name string
	Keys []struct {
		Frame          number
		Bounds, Center box
		Pivot          *point
	}
}

type point struct{ X, Y number }

type box struct{ X, Y, W, H number }

func (b box) size() image.Point { return image.Pt(b.W.whole(), b.H.whole()) }

func (b box) rect() image.Rectangle {
	corner := image.Pt(b.X.whole(), b.Y.whole())
	return image.Rectangle{Min: corner, Max: corner.Add(b.size())}
}

// number may be written in quotes, as Aseprite writes a tag's repeats.
type number float64

// maxNumber keeps sums and areas far from overflowing.
const maxNumber = 1 << 20

func (n *number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64)
	if err != nil || !(math.Abs(value) <= maxNumber) {
		return fmt.Errorf("%.40s is not a number from -%d to %[2]d", data, maxNumber)
	}
	*n = number(value)
	return nil
}

func (n number) whole() int { return int(math.Round(float64(n))) }

// regions is a list, or an object whose keys are the names. The order counts in both, since tags go by it.
type regions []region

func (r *regions) UnmarshalJSON(data []byte) error {
	d := json.NewDecoder(bytes.NewReader(data))
	open, _ := d.Token() // The syntax has been checked.
	if open != json.Delim('[') && open != json.Delim('{') {
		return errors.New(`"frames" is neither a list nor an object`)
	}
	for d.More() {
		if len(*r) == maxRegions {
			return errTooMany
		}
		var key json.Token
		if open == json.Delim('{') {
			key, _ = d.Token()
		}
		var next region
		err := d.Decode(&next)
		if name, ok := key.(string); ok {
			next.Filename = name
		}
		if err != nil {
			return fmt.Errorf("%s: %s", next.label(len(*r)), explain(err))
		}
		*r = append(*r, next)
	}
	return nil
}

func (r *region) label(index int) string {
	if r.Filename == "" {
		return fmt.Sprintf("frame %d", index)
	}
	return fmt.Sprintf("the region %q", r.Filename)
}

func parse(data []byte) (*document, error) {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // It puts U+FFFD for damaged UTF-16, and never fails.
	doc := new(document)
	err := json.Unmarshal(data, doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := data[:max(syntax.Offset-1, 0)]
		line, column := bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n')
		return nil, fmt.Errorf("the JSON is cut or damaged at line %d, column %d: %w; export it again", line, column, err)
	}
	if errors.Is(err, errTooMany) {
		return nil, err
	}
	if err != nil || doc.Frames == nil && len(doc.Textures) == 0 {
		return nil, refuse(data, err)
	}
	return doc, nil
}

// refuse names what sound JSON holds in place of an atlas, or else says what is wrong with it.
func refuse(data []byte, cause error) error {
	var keys map[string]json.RawMessage
	_ = json.Unmarshal(data, &keys) // What is no object has no keys.
	switch {
	case keys["tilewidth"] != nil:
		return errors.New("this is a map or a tileset of Tiled's, and not an atlas; name it in a Tilemap")
	case keys["defs"] != nil && keys["jsonVersion"] != nil:
		return errors.New("this is an LDtk project, and not an atlas; name it in a Tilemap")
	case keys["skeleton"] != nil || keys["armature"] != nil:
		return errors.New("this is a skeleton of Spine's or DragonBones', which is not supported; export its animations as frames, and pack those")
	case keys["SubTexture"] != nil || keys["ATLAS"] != nil || keys["images"] != nil && keys["frames"] != nil:
		return errors.New("this is an atlas of DragonBones', Adobe Animate's or EaselJS's, which is not supported; " + exportAdvice)
	case cause != nil && keys != nil:
		return errors.New(explain(cause) + "; " + exportAdvice)
	}
	return errors.New(`the JSON has no "frames", so it is not an atlas; ` + exportAdvice)
}

// explain words an error of package json without Go's types.
func explain(err error) string {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err.Error()
	}
	wanted, known := map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list"}[wrong.Type.Kind()]
	if !known {
		wanted = "an object"
	}
	subject := "it"
	if wrong.Field != "" {
		subject = strconv.Quote(strings.ToLower(wrong.Field))
	}
	return fmt.Sprintf("%s is a JSON %s, and must be %s", subject, wrong.Value, wanted)
}
