package journal

// Sealed is satisfied only by types that embed a [Seal]. An exported interface that holds it can gain methods.
type Sealed interface{ sealed() }

// Seal is embedded by the implementations of such interfaces.
type Seal struct{}

func (Seal) sealed() {}
