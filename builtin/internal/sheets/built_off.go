//go:build trellis_noaseprite && trellis_noatlas

package sheets

// Built is false, since this build has neither reader.
const Built = false
