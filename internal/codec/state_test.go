package codec_test

import (
	"reflect"
	"testing"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/tomldoc"
)

func TestOnlyAStringThatIsNotUTF8ComesFromAnArray(t *testing.T) {
	for text, want := range map[string]string{"v = [255, 0]": "\xff\x00", "v = [0, 0]": "", "v = []": "", "v = [1.5, 300]": ""} {
		doc, err := tomldoc.Parse("saved", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var got string
		d := codec.Decoder{Faults: &tomldoc.Faults{}, Doc: doc, Types: &codec.Types{}, State: true}
		if ok := d.Decode(doc.Root.First, reflect.ValueOf(&got).Elem(), "v"); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, %v", text, got, ok)
		}
	}
}
