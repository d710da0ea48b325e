// Package markup reads the tags of rich text: [color=gold], [/color] and [icon=coin]. "[[" stands for a bracket.
package markup

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/builtin/render"
)

// iconRoom stands in the plain text for an icon. It is a letter, so that lines break and align around it as around a word.
const iconRoom = "W"

// Span is a stretch of the plain text that is one icon, or has one colour.
type Span struct {
	From, To int          // in bytes
	Color    render.Color // zero for the default
	Icon     string
}

// Escape returns markup that reads as text.
func Escape(text string) string { return strings.ReplaceAll(text, "[", "[[") }

// Parse returns the text without its tags, and its spans. A tag that it cannot read stays as text, and the error tells of the first.
func Parse(source string) (plain string, spans []Span, err error) {
	var p parser
	for source != "" {
		before, rest, found := strings.Cut(source, "[")
		p.add(before, "")
		if !found {
			break
		}
		if after, doubled := strings.CutPrefix(rest, "["); doubled {
			p.add("[", "")
			source = after
			continue
		}
		end := strings.IndexAny(rest, "[]")
		fault := fmt.Errorf(`the tag at %.20q has no "]"; write "[[" for a bracket`, "["+rest)
		if end >= 0 && rest[end] == ']' {
			fault = p.apply(rest[:end])
		}
		if fault == nil {
			source = rest[end+1:]
			continue
		}
		if err == nil {
			err = fault
		}
		p.add("[", "")
		source = rest
	}
	return p.plain.String(), p.spans, err
}

type parser struct {
	plain  strings.Builder
	spans  []Span
	colors []render.Color // of the open tags
}

func (p *parser) add(text, icon string) {
	if text == "" {
		return
	}
	span := Span{From: p.plain.Len(), To: p.plain.Len() + len(text), Icon: icon}
	if len(p.colors) > 0 {
		span.Color = p.colors[len(p.colors)-1]
	}
	p.plain.WriteString(text)
	if last := len(p.spans) - 1; last >= 0 && icon == "" && p.spans[last].Icon == "" && p.spans[last].Color == span.Color {
		p.spans[last].To = span.To
	} else {
		p.spans = append(p.spans, span)
	}
}

func (p *parser) apply(tag string) error {
	switch name, value, _ := strings.Cut(tag, "="); {
	case name == "color":
		var color render.Color
		if err := color.UnmarshalText([]byte(value)); err != nil {
			return err
		}
		p.colors = append(p.colors, color)
	case tag == "/color" && len(p.colors) > 0:
		p.colors = p.colors[:len(p.colors)-1]
	case name == "icon" && value != "":
		p.add(iconRoom, value)
	default:
		return fmt.Errorf(`cannot read the tag [%.40s]; write [color=gold] and later [/color], [icon=NAME], or "[[" for a bracket`, tag)
	}
	return nil
}
