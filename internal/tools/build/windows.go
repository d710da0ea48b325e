package build

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

// packWindows adds the icon and the title to the linked program, so that no .syso file is left in the game's folder.
func packWindows(g game, exe []byte) ([]file, error) {
	resources, err := winres.LoadFromEXE(bytes.NewReader(exe))
	if err != nil && !errors.Is(err, winres.ErrNoResources) {
		return nil, fmt.Errorf("cannot read the program's resources: %w", err)
	}
	pictures, err := g.icons(256, 64, 48, 32, 24, 16)
	if err != nil {
		return nil, err
	}
	if pictures != nil {
		icon, err := winres.NewIconFromImages(pictures)
		if err != nil {
			return nil, err
		}
		if err := resources.SetIcon(winres.Name("GLFW_ICON"), icon); err != nil { // GLFW gives that one to its windows.
			return nil, err
		}
	}
	hasOwn := false // from a .syso file of the game's
	resources.WalkType(winres.RT_VERSION, func(winres.Identifier, uint16, []byte) bool {
		hasOwn = true
		return false
	})
	if !hasOwn {
		var info version.Info
		title := strings.ReplaceAll(g.title(), "\x00", "")
		if err := errors.Join(info.Set(version.LangDefault, version.ProductName, title), info.Set(version.LangDefault, version.FileDescription, title)); err != nil {
			return nil, err
		}
		resources.SetVersionInfo(info)
	}
	var patched bytes.Buffer
	if err := resources.WriteToEXE(&patched, bytes.NewReader(exe)); err != nil {
		return nil, fmt.Errorf("cannot add the icon to the program: %w", err)
	}
	return []file{{g.name + ".exe", patched.Bytes(), program}}, nil
}
