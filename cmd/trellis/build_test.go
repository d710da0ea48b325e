package main

import "testing"

func TestMistakesInBuildsFlags(t *testing.T) {
	trellis(t, 2, "--target needs one of web, linux, windows, macos, server", "build")
	trellis(t, 2, "did you mean --target web?", "build", "web")
	trellis(t, 2, `--target is "window"; did you mean "windows"?`, "build", "--target", "window")
	trellis(t, 2, `--keep is "jpg"; did you mean "jpeg"?`, "serve-web", "--keep", "jpg")
	trellis(t, 2, "--keep is for --target web", "build", "--target", "linux", "--keep", "jpeg")
	trellis(t, 2, "give a server's URL", "build", "--target", "web", "--join", "example.com")
	trellis(t, 2, "--output is empty", "build", "--target", "web", "--output", "")
	trellis(t, 2, "give a number from 0 to 65535", "serve-web", "--port", "0.0.0.0:80")
	trellis(t, 1, "main.go is a file", "build", "--target", "web", "--output", "main.go")
}
