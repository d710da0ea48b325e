//go:build !trellis_nocli

package viewpoint

// Built says that the build has the editor. Without it, the compiler drops the code that serves a [View].
const Built = true
