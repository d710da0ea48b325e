package executor

import "testing"

func TestOneValueNeverReachesTheNext(t *testing.T) {
	var d decoder
	for _, before := range []string{`{"N":1}`, `{"N":1}{"N":2}`, `{"N":1} `, `{"N":`, `{"M":1}`, `{"N":"x"}`, `null`, `}`} {
		var got struct{ N int }
		_ = d.decode([]byte(before), &got) // Some are bad on purpose.
		if err := d.decode([]byte(`{"N":7}`), &got); err != nil || got.N != 7 {
			t.Errorf("after %s it reads %d, with the error %v", before, got.N, err)
		}
		if err := d.decode([]byte(`{"M":7}`), &got); err == nil {
			t.Errorf("after %s it takes an unknown key", before)
		}
	}
}
