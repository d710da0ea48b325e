//go:build !trellis_nocli

package host

// hasCommandLine says that flags can ask for a server, a replay, a recording or a script. Without them the linker drops those.
const hasCommandLine = true
