package tomldoc

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// scalar fills n from a string, number, boolean or time, and reports whether it is valid.
func (b *builder) scalar(n *Node, v *unstable.Node) bool {
	n.Text = b.text(v)
	switch v.Kind {
	case unstable.String:
		n.Kind = String
		if raw := b.doc.Text[n.Start:n.End]; strings.Contains(raw, "\r\n") {
			// A multi-line string means the same whichever line ends its file was
			// saved with. Reading it again keeps an escaped \r apart from them.
			if again, err := ParseValue(strings.ReplaceAll(raw, "\r\n", "\n")); err == nil {
				n.Text = again.Text
			}
		}
	case unstable.Bool:
		n.Kind = Bool
		if n.Text == "true" {
			n.bits = 1
		}
	case unstable.Integer:
		i, err := strconv.ParseInt(n.Text, 0, 64)
		if err != nil {
			b.faults.Addf(b.doc, n.Start, "%.40s does not fit in 64 bits; write a smaller integer, or a float such as 1e20", n.Text)
			return false
		}
		n.Kind, n.bits = Integer, uint64(i)
	case unstable.Float:
		f, err := strconv.ParseFloat(strings.ReplaceAll(n.Text, "_", ""), 64)
		if strings.HasSuffix(n.Text, "nan") { // Go takes no sign before it
			f, err = math.NaN(), nil
		}
		if err != nil {
			b.faults.Addf(b.doc, n.Start, "%.40s is too large for a float; write a smaller number, or inf", n.Text)
			return false
		}
		n.Kind, n.bits = Float, math.Float64bits(f)
	default:
		n.Kind = Time
		if !validTime(v.Kind, n.Text) {
			b.faults.Addf(b.doc, n.Start, "%.40s is not a date or time; put it in quotes if it is text", n.Text)
			return false
		}
	}
	return true
}

// validTime checks a date or time without toml.Unmarshal, which would bring the library's whole decoder into every game.
func validTime(kind unstable.Kind, text string) bool {
	switch kind {
	case unstable.LocalDate:
		return new(toml.LocalDate).UnmarshalText([]byte(text)) == nil
	case unstable.LocalTime:
		return new(toml.LocalTime).UnmarshalText([]byte(text)) == nil
	case unstable.DateTime:
		at := max(strings.LastIndexAny(text, "Zz+-"), 0)
		zone := strings.ToUpper(text[at:])
		if _, err := time.Parse("15:04", zone[1:]); zone != "Z" && (err != nil || len(zone) != len("+00:00") || zone[0] == 'Z') {
			return false
		}
		text = text[:at]
	}
	return new(toml.LocalDateTime).UnmarshalText([]byte(text)) == nil
}
