package main

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

const passport = "UI/Passport/passport/"

// heldRegistry answers once release is closed.
type heldRegistry struct{ release chan struct{} }

func (r heldRegistry) Profile(ctx context.Context, id PlayerID) (Profile, error) {
	select {
	case <-r.release:
	case <-ctx.Done():
	}
	return slowRegistry{}.Profile(ctx, id)
}

// click waits for the animations that follow.
func click(g *apptest.Game, path string) {
	g.Click(path)
	g.Step(30)
}

func text(g *apptest.Game, path string) string { return apptest.System[*ui.LabelSystem](g, path).Text }

func awaitName(t *testing.T, g *apptest.Game, want string) {
	t.Helper()
	g.StepUntil(20_000, func() bool {
		time.Sleep(time.Millisecond)
		return text(g, passport+"Head/Words/Name") == want
	})
}

func TestThePassportLoadsAndAnswers(t *testing.T) {
	registry := heldRegistry{release: make(chan struct{})}
	g := apptest.Start(t, config(registry))
	click(g, "UI/Hud/Neighbours/Fox")
	if got := text(g, passport+"Head/Words/Name"); got != "One moment…" {
		t.Errorf("before the model arrives, the name is %q", got)
	}
	if ect.IsRunning(apptest.System[*MinimapSystem](g, "UI/Minimap")) {
		t.Error("the minimap runs under the passport")
	}
	close(registry.release)
	awaitName(t, g, "Fox")
	click(g, passport+"Tabs/Badges")
	if got := text(g, passport+"Pages/Badges/Earned/badge"); got != "First steps" {
		t.Errorf("the first badge is %q", got)
	}
	click(g, passport+"Tabs/About")
	click(g, passport+"Buttons/Wave")

	if got, want := text(g, "UI/Hud/Bar/Diary"), "You waved to the fox."; got != want {
		t.Errorf("the diary says %q, want %q", got, want)
	}
	if _, kept := g.World().Find(passport + "Pages/Badges/Earned/badge"); kept {
		t.Error("the badges' tab did not hear the window close")
	}
	if !ect.IsRunning(apptest.System[*MinimapSystem](g, "UI/Minimap")) {
		t.Error("the minimap did not start again")
	}
	click(g, "UI/Hud/Neighbours/Stranger")
	awaitName(t, g, "Unknown")
	if log := g.Log(); log != "" {
		t.Errorf("the game logged:\n%s", log)
	}
}

func TestAPassportThatWasSavedWhileItLoadedLoadsAgain(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "saved")
	g := apptest.Start(t, config(heldRegistry{}), "--snapshot", saved)
	click(g, "UI/Hud/Neighbours/Heron")
	g.Close()
	awaitName(t, apptest.Start(t, config(slowRegistry{}), "--restore", saved), "Heron")
}

func TestTheFerryClosesTheSettings(t *testing.T) {
	g := apptest.Start(t, config(slowRegistry{}))
	g.Tap("Escape")
	g.Step(30)
	g.Type(" Jr")
	click(g, "UI/Settings/Page/Buttons/Ferry")
	g.Tap("Enter")
	g.Step(200)

	if got := apptest.System[*ui.WindowStackSystem](g, "UI").Windows(); len(got) != 2 {
		t.Errorf("%d windows are up, want the two persistent ones", len(got))
	}
	if got, want := text(g, "UI/Hud/Status/Name")+": "+text(g, "UI/Hud/Bar/Diary"), "Otter Jr: The sea air has done you good."; got != want {
		t.Errorf("the HUD says %q, want %q", got, want)
	}
}

func TestTheQuestsComeBackAsTheyWere(t *testing.T) {
	g := apptest.Start(t, config(slowRegistry{}))
	click(g, "UI/Hud/Quests/Head/Close")
	if g.Entity("UI/Hud/Quests/List/Wave").Active() {
		t.Fatal("the quests did not close")
	}
	click(g, "UI/Hud/Bar/Quests")
	if !g.Entity("UI/Hud/Quests/List/Wave").Active() || g.Entity("UI/Hud/Quests/List/Secret").Active() {
		t.Fatal("the quests did not come back as they were")
	}
	click(g, "UI/Hud/Quests/Hint")
	if !g.Entity("UI/Hud/Quests/List/Secret").Active() {
		t.Error("the secret quest did not show")
	}
}
