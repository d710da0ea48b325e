//go:build trellis_noextras

package stamp

const lean = true
