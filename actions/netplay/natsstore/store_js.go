package natsstore

import "github.com/trellis/trellis/actions/netplay"

func driver() netplay.Store { return netplay.Store{} }
