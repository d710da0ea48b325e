// Package ldtk reads the projects of the LDtk editor, with their separate level files and images.
package ldtk
