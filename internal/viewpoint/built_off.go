//go:build trellis_nocli

package viewpoint

// Built says that the build has the editor.
const Built = false
