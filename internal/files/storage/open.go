//go:build !js

package storage

func open() store { return disk{} }
