package function

func collections() []Function { return nil }
