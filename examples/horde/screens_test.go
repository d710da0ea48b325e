package main

import (
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

func TestEachLevelPausesForAChoice(t *testing.T) {
	b := quiet(t)
	experience := apptest.System[*ExperienceSystem](b.Game, "@hero")
	experience.Points = experience.Component().Levels[0] + experience.Component().Levels[1]
	for level := 2; level <= 3; level++ {
		b.Step(30)
		seconds, offer := b.night().Seconds, apptest.System[*ChoiceSystem](b.Game, "@choice").Input()
		b.Tap("Escape")
		b.Step(30)
		if !b.shows("Choice/Cards") || b.night().Seconds != seconds || b.level() != level || !isWeapon(offer[0]) {
			t.Fatalf("at level %d the night went on, or the offer %v has no weapon first", b.level(), offer)
		}
		b.photograph("choice")
		rank := b.upgrade(offer[0].Name()).Rank
		b.Tap("Enter")
		b.Step(30)
		if b.upgrade(offer[0].Name()).Rank != rank+1 {
			t.Errorf("%s did not gain a rank", offer[0])
		}
	}
	if b.shows("Choice/Cards") {
		t.Error("there is a third choice for two levels")
	}
}

func TestWithAllUpgradesTakenATonicIsLeft(t *testing.T) {
	b := quiet(t)
	for upgrade := range ect.All[*UpgradeSystem](b.World()) {
		for range upgrade.Component().Notes {
			upgrade.Take()
		}
	}
	apptest.System[*HealthSystem](b.Game, "@hero").Left = 10
	apptest.System[*ExperienceSystem](b.Game, "@hero").Points = 5
	b.Step(30)
	if !b.shows("Choice/Cards/1") || b.shows("Choice/Cards/2") {
		t.Fatal("there should be one card")
	}
	b.Tap("Enter")
	b.Step(30)
	if b.life() != 50 {
		t.Errorf("the hero has %v life, want 50", b.life())
	}
}

func TestPausingAndGivingUp(t *testing.T) {
	b := quiet(t)
	b.Tap("Escape")
	b.Step(20)
	seconds := b.night().Seconds
	b.Step(20)
	if b.night().Seconds != seconds {
		t.Error("the night goes on")
	}
	b.photograph("pause")
	b.Click("Layers/UI/Pause/Leave")
	b.Step(30)
	if !b.shows("Title/Menu") || b.shows("HUD/View") {
		t.Error("the title should show, with no HUD")
	}
}

func TestBothEndingsLeadToAnotherNight(t *testing.T) {
	for ending, cause := range map[string]func(*bot){
		"Won":  func(b *bot) { b.night().Seconds = 299 },
		"Lost": func(b *bot) { b.monster("gourd", pixel.V(20, 0)) },
	} {
		t.Run(ending, func(t *testing.T) {
			b := quiet(t)
			cause(b)
			b.StepUntil(600, func() bool { return b.night().Over })
			b.Step(40)
			if b.shows("Ending/Card/Won") != (ending == "Won") || b.shows("Ending/Card/Lost") != (ending == "Lost") {
				t.Error("the wrong heading shows")
			}
			b.photograph(ending)
			b.Tap("Enter")
			b.Step(60)
			bar := apptest.System[*ui.ProgressBarSystem](b.Game, "Layers/UI/HUD/View/Hero/Life")
			if night := b.night(); night.Over || night.Seconds == 0 || night.Seconds > 1 || bar.Value != 1 || !b.shows("HUD/View") {
				t.Errorf("the next night is at %v s, and shows %v life", night.Seconds, bar.Value)
			}
		})
	}
}
