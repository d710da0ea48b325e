// Package cputest builds the examples and a probe for other CPUs, and holds each build to the same hashes. Other
// architectures run under qemu, and wasm runs in Node.js.
package cputest
