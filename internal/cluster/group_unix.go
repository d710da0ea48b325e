//go:build unix

package main

import "syscall"

// ownGroup keeps Ctrl-C from a child, so that they can be stopped in order.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
