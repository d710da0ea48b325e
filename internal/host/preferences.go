package host

import (
	"cmp"
	"maps"
	"reflect"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/messages"
	"github.com/trellis/trellis/internal/prefs"
)

// savesPerSecond bounds how often the settings are written while a slider is dragged.
const savesPerSecond = 2

// preferences is the part of a session that keeps the player's settings, and acts on the standard ones.
type preferences struct {
	session    *Session
	store      *prefs.Store
	translator *messages.Translator
	applied    settings.Standard
	atStart    map[string]string // the files before any system ran, if a replay is being recorded
	rest       int               // ticks until the next save
}

// preferences returns the definitions of the game's files, the standard one first.
func (c Config) preferences() []prefs.Definition {
	all := []prefs.Definition{prefs.Definition(settings.Define(settings.Standard{Volume: 1, Window: windowOf(c.Display)}))}
	for _, d := range c.Settings {
		all = append(all, prefs.Definition(d))
	}
	return all
}

func windowOf(o display.Options) settings.Window {
	return settings.Window{Fullscreen: o.Fullscreen, VSync: !o.NoVSync, MaxFPS: o.MaxFPS, Size: o.Size, Monitor: o.Monitor}
}

// open gives the world its services, with the defaults.
func (p *preferences) open(s *Session) {
	p.session, p.store = s, prefs.NewStore((*ect.World)(s.World), s.Config.preferences())
	p.translator = messages.NewTranslator(s.World, s.Language)
	for _, service := range []any{p.store, p.translator, (*lang.Translator)(p.translator)} {
		s.World.AddService(service)
	}
	for _, f := range p.store.Files {
		s.World.AddService(f.Service())
	}
	p.applied = *p.standard()
}

func (p *preferences) standard() *settings.Standard {
	standard, _ := reflect.TypeAssert[*settings.Standard](p.store.Files[0].Value().Addr())
	return standard
}

// load takes the player's settings, or a replay's. A server has no player, and keeps the defaults.
func (p *preferences) load() {
	s := p.session
	p.store.Changed.Subscribe(nil, func(*prefs.File) { p.apply() })
	if s.Replays() {
		p.takeRecorded()
		return
	}
	if folder, err := s.slots.Folder(); err == nil && s.Role != Server {
		p.store.Load(folder)
		s.Cleanup(p.store.Save)
	}
	p.store.Files[0].Override(p.takeFlags)
	p.apply()
	p.wantLanguage(p.standard().Language)
	if s.Record != nil {
		p.atStart = p.store.Texts()
	}
}

func (p *preferences) takeFlags(file reflect.Value) {
	s := p.session
	standard, _ := reflect.TypeAssert[*settings.Standard](file.Addr())
	standard.Language = cmp.Or(s.ChosenLanguage, standard.Language)
	if s.ChosenFullscreen {
		standard.Window.Fullscreen = s.Config.Display.Fullscreen
	}
}

func (p *preferences) takeRecorded() {
	s := p.session
	s.SystemLanguages = s.replay.Header.Languages
	p.store.SetTexts(s.replay.Header.Settings)
	p.wantLanguage(p.standard().Language)
}

func (p *preferences) wantLanguage(tag string) {
	if tag == "" {
		p.translator.Want(p.session.SystemLanguages...)
	} else {
		p.translator.Want(tag)
	}
}

// apply acts on what has changed among the standard settings, and so leaves what the game has set by other means.
// A replay leaves the sound and the window of the one who watches it alone.
func (p *preferences) apply() {
	s, was, now := p.session, p.applied, *p.standard()
	p.applied = now
	if now.Language != was.Language {
		p.wantLanguage(now.Language)
	}
	if s.Replays() {
		return
	}
	if now.Volume != was.Volume {
		s.Mixer.SetVolume(now.Volume)
	}
	if !maps.Equal(now.Buses, was.Buses) {
		for bus := range was.Buses {
			s.Mixer.SetBusVolume(bus, 1)
		}
		for bus, volume := range now.Buses {
			s.Mixer.SetBusVolume(bus, volume)
		}
	}
	if now.Window != was.Window {
		o, w := s.Display.Options(), now.Window
		o.NoVSync, o.MaxFPS, o.Size, o.Monitor = !w.VSync, w.MaxFPS, w.Size, w.Monitor
		if w.Fullscreen != was.Window.Fullscreen {
			o.Fullscreen = w.Fullscreen
		}
		if err := s.Display.SetOptions(o); err != nil {
			s.Logf("the window's settings are not used: %v", err)
		}
	}
}

// afterTick follows the window, and saves. A game that has never used its settings gets no file for a moved window alone.
func (p *preferences) afterTick() {
	s, file := p.session, p.store.Files[0]
	if window := windowOf(s.Display.Options()); window != p.applied.Window && !s.Replays() {
		change := file.Follow
		if len(s.Config.Settings) > 0 || file.InUse() {
			change = file.Change
		}
		p.applied.Window = window
		_ = change(func(v reflect.Value) error { // The display has held the options to their limits.
			v.FieldByName("Window").Set(reflect.ValueOf(window))
			return nil
		})
	}
	p.rest = max(p.rest-1, 0)
	if p.rest == 0 && p.store.Unsaved() {
		p.store.Save()
		p.rest = s.TickRate / savesPerSecond
	}
}
