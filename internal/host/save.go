package host

func saveFeature(*Program) Feature { return Feature{} }
