// Package webgl gives package gl a browser's WebGL2. It is empty unless it is built for js/wasm.
package webgl
