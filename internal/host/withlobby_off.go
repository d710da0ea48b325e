//go:build trellis_nolobby

package host

const hasLobby = false
