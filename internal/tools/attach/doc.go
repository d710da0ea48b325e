// Package attach joins the development tools to a running game. Each is a host.Tool, so the loop knows none of them,
// and a program that attaches none does not link them.
package attach
