//go:build trellis_desktop

package machine

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// Fail shows the error that ends the game in a box, since a shipped game has no console. A run with arguments may be a
// script's, which nobody would answer, so it gets none.
func Fail(err error) {
	if len(os.Args) > 1 {
		return
	}
	text := windows.StringToUTF16Ptr(strings.ReplaceAll(err.Error(), "\x00", ""))
	caption := windows.StringToUTF16Ptr(strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"))
	_, _ = windows.MessageBox(0, text, caption, windows.MB_ICONERROR|windows.MB_SETFOREGROUND) // The log has it in any case.
}
