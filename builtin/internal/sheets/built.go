//go:build !trellis_noaseprite || !trellis_noatlas

package sheets

// Built is false in a build with neither reader, from which the compiler then drops the code that uses a sheet.
const Built = true
