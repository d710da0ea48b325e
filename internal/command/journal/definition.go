package journal

import "reflect"

// Definition is a command's type and the name that it travels under.
type Definition struct {
	name    string
	command reflect.Type
}

// Define pairs a name with a type whose pointer is a command.
func Define(name string, command reflect.Type) Definition { return Definition{name, command} }

// Name returns the name that the command travels under.
func (d Definition) Name() string { return d.name }

// Type returns the command's type, and nil for the zero Definition.
func (d Definition) Type() reflect.Type { return d.command }
