package engine

import (
	"reflect"
	"testing"
)

// Every entity pays for a field that is added here. What few need belongs in nodeExtra or systemExtra.
func TestTheRecordsStaySmall(t *testing.T) {
	for record, most := range map[reflect.Type]uintptr{reflect.TypeFor[node](): 128, reflect.TypeFor[System](): 48, reflect.TypeFor[Link](): 32} {
		if record.Size() > most {
			t.Errorf("a %s takes %d bytes, more than %d", record.Name(), record.Size(), most)
		}
	}
}
