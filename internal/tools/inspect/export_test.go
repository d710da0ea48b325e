package inspect

// BeginSave does what a save does before it writes its first file, and returns the files in their order.
func (ed *Editor) BeginSave() []string {
	names := (&saving{editor: ed}).order()
	ed.beginSave(names)
	return names
}
