package host

func netFeature(*Program) Feature { return Feature{} }
