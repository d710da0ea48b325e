//go:build !cgo || nowindow

package xvfbtest

const builtWithWindow = false
