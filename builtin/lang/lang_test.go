package lang_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/cli"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/tools/reload"
	"github.com/trellis/trellis/ui"
)

type Purse struct{}

func (Purse) System() PurseSystem { return PurseSystem{Coins: actions.NewValue(1)} }

type PurseSystem struct {
	ect.System[Purse]
	Coins actions.Value[int]
}

// game has a scene and some languages. More files, each a name and a text, go over those.
func game(scene string, more ...string) app.Config {
	files := fstest.MapFS{}
	all := append([]string{
		"main.toml", scene,
		"lang/en.toml", "coins = { one = 'One coin', other = '{{.Count}} coins' }\n[menu]\nplay = 'Play'\nhello = 'Hello, {{.Name}}'",
		"lang/de.toml", "coins = { one = 'Eine Münze', other = '{{.Count}} Münzen' }\n[menu]\nplay = 'Ein neues Spiel beginnen'\nhello = 'Hallo, {{.Name}}'",
	}, more...)
	for i := 0; i < len(all); i += 2 {
		files[all[i]] = &fstest.MapFile{Data: []byte(all[i+1])}
	}
	return app.Config{Scene: "main.toml", Size: pixel.V(400, 300), Files: files, Components: []ect.Definition{ect.Define(Purse{})}}
}

func translator(g *apptest.Game) *lang.Translator {
	t, _ := ect.Service[*lang.Translator](g.World())
	return t
}

func choose(g *apptest.Game, tag string) {
	file, _ := ect.Service[*settings.File[settings.Standard]](g.World())
	file.Change(func(s *settings.Standard) { s.Language = tag })
}

func TestFallingBack(t *testing.T) {
	t.Parallel()
	config := game("", "lang/de-AT.toml", "\ufeffmenu.hello = 'Servus, {{.Name}}'\r\n", "lang/pt-BR.toml", "menu.play = 'Jogar'")
	for tag, want := range map[string]string{
		"de-AT": "de-AT Servus, {{.Ann}} Ein neues Spiel beginnen",
		"de_at": "de-AT Servus, {{.Ann}} Ein neues Spiel beginnen",
		"de-CH": "de Hallo, {{.Ann}} Ein neues Spiel beginnen",
		"pt":    "pt-BR Hello, {{.Ann}} Jogar",
		"fi":    "en Hello, {{.Ann}} Play",
	} {
		tr := translator(apptest.Start(t, config, "--language", tag))
		if got := tr.Language() + " " + tr.Text("menu.hello", lang.Args{"Name": "{{.Ann}}"}) + " " + tr.Text("menu.play", nil); got != want {
			t.Errorf("%s gives %q, want %q", tag, got, want)
		}
	}
}

func TestThePlayerCanGoBackFromTheFlagToTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	config := game("")
	config.SaveDir = t.TempDir()
	g := apptest.Start(t, config)
	choose(g, "en")
	g.Close()
	g = apptest.Start(t, config, "--language", "de")
	before := translator(g).Language()
	choose(g, "en")
	if got := before + " " + translator(g).Language(); got != "de en" {
		t.Errorf("the languages are %s", got)
	}
}

func TestPluralsFollowTheLanguage(t *testing.T) {
	t.Parallel()
	tr := translator(apptest.Start(t, game("", "lang/pl.toml", "coins = { one = 'moneta', few = 'monety', many = 'monet', other = 'część' }"), "--language", "pl"))
	for count, want := range map[lang.Arg]string{"1": "moneta", "3": "monety", "5": "monet", "22": "monety", "1.5": "część"} {
		if got := tr.Text("coins", lang.Args{"Count": count}); got != want {
			t.Errorf("%s gives %q, want %q", count, got, want)
		}
	}
}

func TestEachWidgetShowsItsMessageAndChangesAtOnce(t *testing.T) {
	t.Parallel()
	for _, widget := range []string{"Label.@", "Button.@", "Checkbox.@", "RichText.@", "Transform = {}, Text.@"} {
		scene := func(key string) app.Config {
			if strings.HasPrefix(widget, "Rich") {
				key = strings.Replace(key, "text", "markup", 1)
			}
			return game(`entity = [{ path = "P", Purse = {} }, { path = "A", ` + strings.Replace(widget, "@", key, 1) + " }]")
		}
		name := strings.TrimSuffix(widget[strings.LastIndex(widget, " ")+1:], "@")
		g := apptest.Start(t, scene("message = 'coins', "+name+"args.Count = 3"))
		hash := g.Hash()
		for _, step := range [][2]string{{"en", "3 coins"}, {"de", "3 Münzen"}} {
			choose(g, step[0])
			if !bytes.Equal(g.Picture().Pix, apptest.Start(t, scene("text = '"+step[1]+"'")).Picture().Pix) || g.Hash() != hash {
				t.Errorf("%s does not show %q, or the hash has changed", widget, step[1])
			}
		}
	}
}

func TestABindingPicksThePlural(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, game(`entity = [{ path = "A", Purse = {}, Label.message = "coins", Binding = { source = ".", value = "Purse.Coins" } }]`))
	for coins, want := range []string{"0 coins", "One coin", "2 coins"} {
		apptest.System[*PurseSystem](g, "A").Coins.Set(coins)
		if !bytes.Equal(g.Picture().Pix, apptest.Start(t, game(`entity = [{ path = "A", Label.text = "`+want+`" }]`)).Picture().Pix) {
			t.Errorf("it does not show %q", want)
		}
	}
}

func TestAReplayPlaysInItsOwnLanguage(t *testing.T) {
	t.Parallel()
	config := game(`entity = [
  { path = "Row", Row = {}, Anchor.at = "left" },
  { path = "Row/Play", Button.message = "menu.play" },
  { path = "Row/Box", Checkbox = {} },
]`)
	replay := filepath.Join(t.TempDir(), "a.replay")
	g := apptest.Start(t, config, "--language", "de", "--record", replay)
	g.Step(1)
	g.Click("Row/Box")
	g.Step(3)
	g.Close()
	g = apptest.Start(t, config, "--replay", replay, "--language", "en")
	g.Step(3)
	if !apptest.System[*ui.CheckboxSystem](g, "Row/Box").Checked {
		t.Error("the click has missed")
	}
}

func TestAReplayNamesTheTranslationThatMovedAWidget(t *testing.T) {
	t.Parallel()
	const scene = `entity = [
  { path = "Row", Row = {}, Anchor.at = "left" }, { path = "Row/Play", Button.message = "menu.play" }, { path = "Row/Box", Checkbox = {} },
]`
	replay := filepath.Join(t.TempDir(), "a.replay")
	g := apptest.Start(t, game(scene), "--record", replay)
	g.Step(1)
	g.Click("Row/Box")
	g.Step(3)
	g.Close()
	var out bytes.Buffer
	changed := game(scene, "lang/en.toml", "menu.play = 'Start a whole new game'", "lang/de.toml", "menu.play = 'Los'")
	cli.NewProgram("game", host.Config(changed), &out, &out).Main(t.Context(), []string{"--replay", replay, "--headless"})
	if got := out.String(); !strings.Contains(got, "the file lang/en.toml differs") || strings.Contains(got, "de.toml") {
		t.Errorf("it says %s", got)
	}
}

func TestCheckKnowsMessages(t *testing.T) {
	t.Parallel()
	const scene = `entity = [{ path = "A", Label.message = "menu.play" }]`
	for want, c := range map[string]struct {
		config app.Config
		status int
	}{
		`has no message "menu.paly"`:            {game(strings.Replace(scene, "play", "paly", 1)), 1},
		"will show in en: coins, menu.hello":    {game(scene, "lang/fr.toml", "menu.play = 'Jouer'"), 0},
		`no glyph for "遊`:                       {game(scene, "lang/ja.toml", "menu.play = '遊'"), 0},
		"lang/fr.toml:1:8":                      {game(scene, "lang/fr.toml", "play = 3"), 1},
		"unclosed action":                       {game(scene, "lang/fr.toml", "play = '{{.Name'"), 1},
		"with a speed its entity must be local": {game(`entity = [{ path = "A", RichText = { message = "coins", speed = 9 } }]`), 1},
	} {
		var out bytes.Buffer
		status := cli.NewProgram("game", host.Config(c.config), &out, &out).Main(t.Context(), []string{"check"})
		if status != c.status || !strings.Contains(out.String(), want) {
			t.Errorf("status %d, want %d and %s in:\n%s", status, c.status, want, &out)
		}
	}
}

func TestCheckLeavesAGamesOwnFolderAlone(t *testing.T) {
	t.Parallel()
	config := game(`entity = [{ path = "A", Label.text = "Hi" }]`, "lang/fr.toml", "lives = 3\nhello = 'Salut, {{name}}'")
	declared := config
	declared.Language = "en"
	for status, config := range []app.Config{config, declared} {
		var out bytes.Buffer
		if got := cli.NewProgram("game", host.Config(config), &out, &out).Main(t.Context(), []string{"check"}); got != status {
			t.Errorf("with the language %q the status is %d:\n%s", config.Language, got, &out)
		}
	}
}

func TestASavedFileShowsAtOnce(t *testing.T) {
	t.Parallel()
	for _, first := range []string{"menu.play = 'Jouer'", "menu.play = 'broken"} {
		g := apptest.Start(t, game(`entity = [{ path = "A", Label.message = "menu.play" }]`, "lang/fr.toml", first), "--language", "fr")
		g.Picture()
		reloader := reload.Of((*engine.World)(g.World()))
		if err := reloader.Apply("lang/fr.toml", []byte("menu.play = 'Allez'")); err != nil {
			t.Fatal(err)
		}
		g.Picture()
		if reloader.Apply("lang/fr.toml", []byte("menu.play = 3")) == nil {
			t.Error("a broken file was taken")
		}
		g.Step(1)
		if !bytes.Equal(g.Picture().Pix, apptest.Start(t, game(`entity = [{ path = "A", Label.text = "Allez" }]`)).Picture().Pix) {
			t.Errorf("after %s it does not show the new text", first)
		}
	}
}

func TestASharedRichTextCannotRevealAMessage(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, game(`entity = [{ path = "A", RichText.speed = 60 }]`))
	g.AllowFailures()
	apptest.System[*ui.RichTextSystem](g, "A").SetMessage("menu.play")
	g.Step(1)
	if !strings.Contains(g.Log(), "with a speed its entity must be local") {
		t.Errorf("the log is %q", g.Log())
	}
}
