//go:build !js && (!cgo || nowindow)

package speaker

import "errors"

func open(func([][2]float64)) (func(), error) {
	return nil, errors.New("this program was built without sound (CGO_ENABLED=0 or -tags nowindow), so the game is silent")
}
