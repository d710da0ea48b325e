package codec

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

func (d *Decoder) scalar(n *tomldoc.Node, v reflect.Value, class shape.Class) {
	switch {
	case class == shape.Float:
		d.float(n, v)
	case class == shape.Int, class == shape.Uint:
		d.integer(n, v)
	case class == shape.Duration:
		d.duration(n, v)
	case class == shape.Bool && n.Kind == tomldoc.Bool:
		v.SetBool(n.Bool())
	case class == shape.Bool:
		d.mismatch(n, "true or false")
	case class == shape.String && n.Kind == tomldoc.String:
		v.SetString(n.Text)
	case class == shape.String && d.State && n.Get(bytesKey) != nil:
		var bytes []byte
		d.list(n.Get(bytesKey), reflect.ValueOf(&bytes).Elem())
		v.SetString(string(bytes))
	case class == shape.Text && n.Kind != tomldoc.Table && n.Kind != tomldoc.Array && n.Kind != tomldoc.Null:
		read, err := readText(shape.Of(v.Type()), n.Text)
		if err != nil {
			d.refuse(n, err)
			return
		}
		v.Set(read)
	case class == shape.String, class == shape.Text:
		d.mismatch(n, "a string in quotes")
	default:
		d.Faultf(n.Start, "%s is a %s, which a file cannot hold", Label(d.way), v.Type())
	}
}

func (d *Decoder) float(n *tomldoc.Node, v reflect.Value) {
	if n.Kind == tomldoc.String && n.End == 0 { // JSON has no numbers for these
		if n.Text == "inf" || n.Text == "-inf" || n.Text == "nan" {
			n = parseBare(n, shape.Float)
		}
	}
	f := n.Float()
	switch {
	case !n.IsNumber(), math.IsNaN(f) && !d.State:
		d.mismatch(n, "a number")
	case v.Kind() == reflect.Float64 || math.IsInf(f, 0) || math.IsNaN(f):
		v.SetFloat(f)
	default:
		if n.Kind == tomldoc.Float { // rounding twice could miss by one bit
			f, _ = strconv.ParseFloat(strings.ReplaceAll(n.Text, "_", ""), 32)
		}
		if math.IsInf(f, 0) {
			d.Faultf(n.Start, "%s cannot hold %s; write a number within ±3.4e38", Label(d.way), Describe(n))
			return
		}
		v.SetFloat(f)
	}
}

func (d *Decoder) integer(n *tomldoc.Node, v reflect.Value) {
	i, fits := n.Int(), true
	switch f := n.Float(); {
	case n.Kind == tomldoc.Integer:
	case n.Kind == tomldoc.Float && f == math.Trunc(f):
		i, fits = int64(f), f >= -(1<<63) && f < 1<<63
	default:
		// TOML's integers end where int64 does.
		if u, err := strconv.ParseUint(n.Text, 10, 64); err == nil && u > math.MaxInt64 && v.CanUint() && !v.OverflowUint(u) {
			v.SetUint(u)
			return
		}
		d.mismatch(n, "a whole number")
		return
	}
	switch bits := v.Type().Bits(); {
	case fits && v.CanInt() && !v.OverflowInt(i):
		v.SetInt(i)
	case fits && v.CanUint() && i >= 0 && !v.OverflowUint(uint64(i)):
		v.SetUint(uint64(i))
	case v.CanInt():
		d.Faultf(n.Start, "%s cannot hold %s; write a number from %d to %d", Label(d.way), Describe(n), int64(-1)<<(bits-1), ^(int64(-1) << (bits - 1)))
	default:
		d.Faultf(n.Start, "%s cannot hold %s; write a number from 0 to %d", Label(d.way), Describe(n), ^uint64(0)>>(64-bits))
	}
}

func (d *Decoder) duration(n *tomldoc.Node, v reflect.Value) {
	if n.Kind == tomldoc.String {
		if parsed, err := time.ParseDuration(n.Text); err == nil {
			v.SetInt(int64(parsed))
			return
		}
	} else if nanoseconds := math.Round(n.Float() * 1e9); n.IsNumber() && math.Abs(nanoseconds) < 1<<63 {
		v.SetInt(int64(nanoseconds))
		return
	}
	d.mismatch(n, `a duration such as "250ms", or seconds as a number`)
}

// reference reads what names an entity or a file.
func (d *Decoder) reference(n *tomldoc.Node, v reflect.Value, class shape.Class) {
	var err error
	switch {
	case class == shape.Entity && d.Entity == nil:
		err = errors.New("a file cannot give an ect.Entity; use a scenerefs.Address")
	case class == shape.Entity:
		var e engine.Entity
		e, err = d.Entity(n)
		v.Set(reflect.ValueOf(e).Convert(v.Type()))
	case class == shape.Address && n.Kind != tomldoc.String && (d.Address == nil || !d.State):
		d.mismatch(n, `a reference such as "../Hero" or "@player"`)
	case class == shape.Address:
		var a engine.Address
		if d.Address != nil {
			a, err = d.Address(n)
		} else {
			a, err = engine.ParseAddress(n.Text)
		}
		v.Set(reflect.ValueOf(a).Convert(v.Type()))
	case n.Kind != tomldoc.String:
		d.mismatch(n, "a file's path in quotes")
	default:
		err = d.file(n.Text, v, class)
	}
	if err != nil {
		d.refuse(n, err)
	}
}

func (d *Decoder) file(written string, v reflect.Value, class shape.Class) error {
	if written == "" {
		if !d.State || FileOf(v).Name != "" { // an asset made in Go has no path to save
			v.SetZero()
		}
		return nil
	}
	name, err := JoinPath(d.Dir, written)
	if err != nil {
		return err
	}
	v.SetZero()
	switch file := FileOf(v); {
	case d.Files == nil:
		file.Name = name
	case class == shape.Ref:
		*file, err = d.Files.Prefab(name)
	default:
		var content reflect.Value
		*file, content, err = d.Files.Asset(v.Field(1).Type().Elem(), name)
		if err == nil {
			shape.Exposed(v.Field(1)).Set(content)
		}
	}
	return err
}
