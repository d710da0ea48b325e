package online

import (
	"bytes"
	"testing"
)

// What one end can read it can write, and that reads the same.
func FuzzMessages(f *testing.F) {
	for _, seed := range []string{
		`{"hello":{"protocol":2,"token":"t","tick_rate":60,"key":"k","have":3,"stamp":{"go":"go1","arch":"a","definitions":{"a":"b"}}}}`,
		`{"command":{"type":"Say","data":{"Text":"$é\"\n"},"seq":1}}`,
		`{"drifted":0}`, `{"alive":true}`, `{"bye":true}`,
		`{"welcome":{"player":1,"resumed":true,"received":2,"refusals":[{"seq":1,"reason":"no"}],"limits":{"Rate":-1}}}`,
		`{"start":{"snapshot":"AA==","players":[1,2],"tick":9}}`,
		`{"tick":{"number":1,"commands":[{"type":"trellis.Join","data":1},{"type":"Build","from":1,"seq":1}],"hash":"00"}}`,
		`{"refusal":{"seq":1,"reason":"no"}}`, `{"farewell":{"reason":"over","hash":"00"}}`,
	} {
		f.Add([]byte(seed))
	}
	d := &acceptor{options: Options{TickRate: 60, Token: "t"}}
	f.Fuzz(func(t *testing.T, data []byte) {
		roundTrip(t, data, decodeClientMessage)
		roundTrip(t, data, decodeServerMessage)
		if h, err := d.check(data); err == nil && (h.Token != "t" || h.Protocol != protocol) {
			t.Errorf("%+v was let in", h)
		}
	})
}

func roundTrip[M clientMessage | serverMessage](t *testing.T, data []byte, decode func([]byte) (M, error)) {
	t.Helper()
	message, err := decode(data)
	if err != nil {
		return
	}
	written := encode(message)
	again, err := decode(written)
	if err != nil || !bytes.Equal(encode(again), written) {
		t.Errorf("%s does not read back: %v", written, err)
	}
}
