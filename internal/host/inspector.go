package host

func inspectorFeature(*Program) Feature { return Feature{} }
