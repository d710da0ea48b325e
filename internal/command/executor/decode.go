package executor

import (
	"bytes"
	"encoding/json"
)

// decoder reads JSON values one at a time, and refuses keys that their types do not have.
type decoder struct {
	source bytes.Reader
	json   *json.Decoder
}

func (d *decoder) decode(data []byte, into any) error {
	if len(data) == 0 {
		return nil
	}
	d.source.Reset(data)
	if d.json == nil {
		d.json = json.NewDecoder(&d.source)
		d.json.DisallowUnknownFields()
	}
	stream, end := d.json, d.json.InputOffset()+int64(len(data))
	d.json = nil
	err := stream.Decode(into)
	if err == nil && stream.InputOffset() == end && data[len(data)-1] == '}' {
		d.json = stream // It can be used again: it holds no error and no unread bytes, and has not hit EOF.
	}
	return err
}

func decode(data []byte, into any) error { return new(decoder).decode(data, into) }

// decode reuses decoders, each of which takes more memory than all the rest of running a command.
func (r *Registry) decode(data []byte, into any) error {
	d, ok := r.decoders.Get().(*decoder)
	if !ok {
		d = new(decoder)
	}
	defer r.decoders.Put(d)
	return d.decode(data, into)
}
