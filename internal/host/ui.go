package host

func uiFeature(*Program) Feature { return Feature{} }
