// Package leftout words the error of a build that lacks a part. `trellis build --target web` leaves out the parts that a
// game does not use, each by the build tag trellis_noPART; internal/tools/build has their table.
package leftout

// Error is what a game gets when it needs a part that its build has left out.
type Error struct {
	Part string // its name in the table
	What string // what it is for, as the object of "cannot"
}

func (e Error) Error() string {
	return "this build cannot " + e.What + ", since the game did not seem to need that; build it with: trellis build --target web --keep " + e.Part
}
