package inspector_test

import (
	"fmt"
	"strings"
)

// wholeRow is a small scene for one built-in, which is on the entity It.
type wholeRow struct {
	// name is the component's, and a word after it if the component has several rows.
	name string
	// scene has an entity on each line: its path, and its keys with ";" between them. $ stands for the value of key.
	scene string
	// key is one of the component's, with two values in TOML. It is "enabled" for a component that has no plain value.
	key, old, new string
	// input is what the player does, every other tick, with an event on each line.
	input []string
}

func (r wholeRow) component() string { return strings.Fields(r.name)[0] }

func (r wholeRow) text(value string) string {
	var text strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(r.scene, "$", value)) {
		path, keys, _ := strings.Cut(strings.TrimSpace(line), " ")
		fmt.Fprintf(&text, "[[entity]]\npath = %q\n%s\n", path, strings.ReplaceAll(keys, "; ", "\n"))
		if strings.HasSuffix("/"+path, "/It") {
			text.WriteString("alias = 'it'\n")
		}
	}
	return text.String()
}

func (r wholeRow) script() string {
	text := "# What the player does.\n"
	for i, event := range r.input {
		for line := range strings.SplitSeq(event, "\n") {
			text += fmt.Sprintf("[[event]]\ntick = %d\n%s\n", 2+2*i, line)
		}
	}
	return text
}

const (
	placed = "Transform.position = [200, 200]; "
	mover  = "Goal Transform.position = [300, 240]; Tween = { position = [[260, 100]], duration = '200ms', ping_pong = true, repeat = true }\n"
	window = "UI WindowStack = {}\nUI/W Window = {}\n"
	popup  = "UI WindowStack = {}\nUI/W Window = { layer = 'popup', show_at_start = true, transition = '50ms' }\n"
	labels = "\nUI/W/It/A Label.text = 'a'\nUI/W/It/B Button.text = 'b'"
	cave   = "Transform = {}; Tilemap = { tileset = 'cave.tsx', size = [24, 24], solid = ['Ground'] }; Quarry = {}\n"
	steps  = "'Wait#a' = { duration = '50ms' }, 'Tween#b' = { rotation = [90], duration = '100ms' }"
)

var (
	click = []string{"click = '@it'"}
	carry = []string{"tap = 'ButtonX'", "tap = 'Down'", "tap = 'ButtonA'"}
	keys  = []string{"press = 'Right'", "tap = 'Space'", "release = 'Right'", "press = 'Space'"}
)

var wholeRows = []wholeRow{
	{"Transform", "It Transform.rotation = $\nIt/Child " + placed + "Shape.radius = 4", "rotation", "10", "20", nil},
	{"RotateTowards", mover + "It " + placed + "RotateTowards = { target = '/Goal', speed = $ }", "speed", "90", "30", nil},
	{"Camera", mover + "It " + placed + "Camera = { target = '/Goal', lag = '100ms', zoom = $ }", "zoom", "1", "2", nil},
	{"Shape", "It " + placed + "Shape.radius = $", "radius", "8", "12", nil},
	{"Sprite", "It " + placed + "Sprite = { image = 'cave.png', sheet.size = [16, 16], frame = $ }", "frame", "1", "2", nil},
	{"Animator", "It " + placed + "Sprite = { image = 'cave.png', sheet.size = [16, 16] }; Animator = { clips.run.frames = [1, 2, 3], clip = 'run', speed = $ }", "speed", "2", "3", nil},
	{"Text", "It " + placed + "Text.text = $", "text", "'one'", "'two'", nil},
	{"Text with fallbacks", "It " + placed + "Text = { text = 'ab 中', font = 'pixel.fnt', fallback_fonts = ['pixel.fnt'], size = $ }", "size", "8", "16", nil},
	{"Particles", "It " + placed + "Particles = { burst = 5, life = '200ms', rate = $ }", "rate", "60", "120", nil},
	{"Sprite sliced", "It " + placed + "Sprite = { image = 'cave.png', size = [90, 70], border = [2, 2, 2, 2], flash = '#fff8', blend = 'screen', repeat = $ }", "repeat", "false", "true", nil},
	{"Sprite of an atlas", "It " + placed + "Sprite = { image = 'cave.json', region = $ }", "region", "'run_1'", "'run_2'", nil},
	{"Animator of tags", "It " + placed + "Sprite.image = 'cave.aseprite'; Animator.clip = $", "clip", "'swing'", "'all'", nil},
	{"Animator of regions", "It " + placed + "Sprite.image = 'cave.json'; Animator = { clip = 'run', clips.run.regions = ['run_*'], speed = $ }", "speed", "2", "3", nil},
	{"Particles of an atlas", "It " + placed + "Particles = { burst = 5, image = 'cave.json', region = $ }", "region", "'run_1'", "'run_*'", nil},
	{"Camera with a viewport", "Eye Transform = {}; Camera.image = 'cave.png'\nIt Transform = {}; Camera = { viewport = { min = [0, 0], max = [0.5, 1] }, pixel_snap = true, ambient = $ }", "ambient", "'#102030'", "'#404040'", nil},
	{"Shake", "It Transform = {}; Camera = {}; Shake = { amount = 1, duration = $ }", "duration", "'300ms'", "'1s'", nil},
	{"Fade", "It Fade = { amount = 1, duration = $ }", "duration", "'300ms'", "'1s'", nil},
	{"Trail", "It " + placed + "Tween.position = [[0, 0]]; Trail.life = $", "life", "'100ms'", "'200ms'", nil},
	{"Light", "Cave " + cave + "Ball prefab = 'ball.toml'\nIt Transform = {}; Light = { shadows = true, mask = ['default'], radius = $ }", "radius", "100", "150", nil},
	{"Material", "It " + placed + "Shape = {}; Material = { shader = 'wave.glsl', uniforms = { way = [1, 2], tint = 'red', noise = 'cave.png', amount = $ } }", "uniforms.amount", "0.25", "0.5", nil},
	{"Material built in", "It " + placed + "Shape = {}; Material.shader = $; Tween = { field = 'Material.uniforms.amount', duration = '300ms' }", "shader", "'dissolve'", "'vignette'", nil},
	{"YSort", "It YSort.enabled = $\nIt/A " + placed + "Shape = {}", "enabled", "false", "true", nil},
	{"Parallax", "It " + placed + "Shape = {}; Parallax.enabled = $", "enabled", "false", "true", nil},
	{"LayerStack", "It LayerStack.enabled = $\nIt/Low Layer = {}\nIt/High Layer.overlay = true", "enabled", "false", "true", nil},
	{"Layer", "S LayerStack = {}\nS/It Layer.paused = $\nS/It/Clock Timer.after = '100ms'", "paused", "false", "true", nil},

	{"Input", "It Input = { bindings.right = ['Right'], bindings.jump = ['Space'], gamepad = $ }", "gamepad", "0", "1", keys},
	{"InputAction", "It Input.bindings = { right = ['Right'], jump = ['Space'] }; InputAction.binding = $", "binding", "'jump'", "'right'", keys},
	{"TouchStick", "It Input.bindings.right = ['AxisLeftX+']; TouchStick = { position = [100, 100], radius = $ }", "radius", "80", "60", []string{"touch = [100, 100]", "touch = [150, 110]", "lift = 1"}},
	{"TouchButton", "It Input.bindings.jump = ['Space']; TouchButton = { position = [100, 100], key = 'Space', text = $ }", "text", "'one'", "'two'", []string{"touch = [100, 100]", "lift = 1", "click = '@it'"}},
	{"Players", "It Players = { prefab = 'ball.toml', places = [[10, 0], [50, 0]], enabled = $ }", "enabled", "true", "false", nil},
	{"Owner", "It Owner.player = $; Input.bindings.right = ['Right']", "player", "1", "2", keys},
	{"NetPanel", "It local = true; NetPanel.enabled = $", "enabled", "true", "false", nil},
	{"Mine", "Hero Owner = {}\nHero/It local = true; Mine.enabled = $", "enabled", "true", "false", nil},
	{"Sound", "It Sound = { clip = 'beep.wav', autoplay = true, volume = $ }", "volume", "1", "0.5", nil},

	{"Collider", "Ball prefab = 'ball.toml'\nIt Transform.position = [24, 0]; Collider = { trigger = true, radius = $ }", "radius", "4", "8", nil},
	{"Body", "Floor Transform.position = [0, -16]; Collider.size = [200, 8]\nIt Transform = {}; Collider.radius = 4; Body = { velocity = [30, 0], gravity = $ }", "gravity", "900", "500", nil},
	{"Body with mass", "Ball prefab = 'ball.toml'\nWall Transform.position = [40, 0]; Collider.size = [8, 80]\nOther Transform.position = [24, 3]; Collider.radius = 5; Body.mass = 1\n" +
		"It Transform.position = [14, 1]; Collider.radius = 5; Body = { drag = 2, bounce = 0.5, mass = $ }", "mass", "1", "4", nil},
	{"Navigator", "Cave " + cave + "Goal Transform.position = [120, 0]\nIt Transform.position = [-60, 0]; Collider.radius = 4; Body.mass = 1; Navigator = { target = '/Goal', speed = $ }", "speed", "200", "120", nil},
	{"Tilemap", "It Transform = {}; Tilemap = { map = 'cave.tmx', solid = ['Ground'], z = $ }; Quarry = {}\nBall prefab = 'ball.toml'", "z", "0", "2", nil},
	{"Tilemap isometric", "It Transform = {}; Tilemap = { map = 'isle.tmj', solid = ['Ground'], classes.ball = 'ball.toml', z = $ }; Quarry = {}", "z", "0", "2", nil},
	{"Tilemap LDtk", "It Transform = {}; Tilemap = { map = 'keep.ldtk', solid = ['stone'], one_way = ['ledge'], classes.Ball = 'ball.toml', level = 'Vault', z = $ }", "z", "0", "2", nil},
	{"Tilemap generated", "It " + strings.Replace(cave, "size", "z = $, size", 1) + "Ball prefab = 'ball.toml'; Transform.position = [-40, 0]", "z", "0", "2", nil},

	{"Timer", "It Timer = { repeat = true, after = $ }", "after", "'50ms'", "'120ms'", nil},
	{"Lifetime", "It Lifetime.after = $", "after", "'300ms'", "'2s'", nil},
	{"Spawner", "It " + placed + "Spawner = { prefab = 'ball.toml', every = '100ms', area = [50, 50], count = $ }", "count", "1", "2", nil},
	{"Tween", "It " + placed + "Tween = { position = [[0, 0]], ping_pong = true, duration = $ }", "duration", "'150ms'", "'1s'", nil},
	{"StateMachine", "It " + placed + "StateMachine = { " + steps + ", next = { a = 'b', b = $ } }", "next.b", "'a'", "'b'", nil},
	{"Sequence", "It " + placed + "Sequence = { " + steps + ", repeat = $ }", "repeat", "true", "false", nil},
	{"Wait", "It Sequence = { repeat = true, Wait.duration = $ }", "duration", "'50ms'", "'120ms'", nil},
	{"Cue", "It Sequence = { repeat = true, Wait.duration = '50ms', Cue = {} }; Cue.enabled = $", "enabled", "true", "false", nil},
	{"Enable", "Clock Timer = {}\nIt Sequence = { Wait.duration = '100ms', Enable = { target = '/Clock', on = $ } }", "on", "false", "true", nil},
	{"Together", "It " + placed + "Sequence.Together = { " + steps + " }; Together.enabled = $", "enabled", "true", "false", nil},

	{"WindowStack", "It WindowStack.enabled = $\nIt/W Window = { layer = 'popup', hotkeys = ['Space'] }", "enabled", "false", "true", keys},
	{"Window", "UI WindowStack = {}\nUI/It Window = { layer = 'popup', hotkeys = ['Space'], transition = $ }\nUI/It/A Button.text = 'a'", "transition", "'100ms'", "'200ms'", keys},
	{"Theme", window + "UI/W/It Theme.text_size = $; Column = {}" + labels, "text_size", "16", "20", nil},
	{"Theme with fallbacks", window + "UI/W/It Theme = { fallback_fonts = ['pixel.fnt'], text_size = $ }; Column = {}" + labels, "text_size", "16", "20", nil},
	{"Anchor", window + "UI/W/It Anchor = { at = 'top', margin = $ }; Button.text = 'a'", "margin", "4", "40", click},
	{"Size", window + "UI/W/It Size.width = $; Button.text = 'a'", "width", "100", "200", click},
	{"Row", window + "UI/W/It Row.gap = $" + labels, "gap", "4", "20", nil},
	{"Column", window + "UI/W/It Column.gap = $" + labels, "gap", "4", "20", nil},
	{"Grid", window + "UI/W/It Grid.columns = $" + labels, "columns", "1", "2", nil},
	{"Panel", window + "UI/W/It Panel.radius = $" + labels, "radius", "2", "9", nil},
	{"Label", window + "UI/W/It Label.text = $", "text", "'one'", "'two'", nil},
	{"Image", window + "UI/W/It Image = { image = 'cave.png', scale = $ }", "scale", "1", "2", nil},
	{"Image of an atlas", window + "UI/W/It Image = { image = 'cave.json', region = $ }", "region", "'run_1'", "'run_2'", nil},
	{"Panel of an atlas", window + "UI/W/It Panel.skin = { image = 'cave.json', region = $ }" + labels, "skin.region", "'run_1'", "'run_2'", nil},
	{"ProgressBar", window + "UI/W/It ProgressBar.value = $", "value", "0.25", "0.5", nil},
	{"Button", window + "UI/W/It Button.text = $", "text", "'one'", "'two'", click},
	{"Checkbox", window + "UI/W/It Checkbox = { text = 'a', checked = $ }", "checked", "false", "true", click},
	{"Slider", popup + "UI/W/It Slider = { value = 1, max = $ }", "max", "10", "20", append(click, "tap = 'Right'")},
	{"TextField", window + "UI/W/It TextField.text = $", "text", "'one'", "'two'", append(click, "text = 'abc'", "tap = 'Left'", "tap = 'Backspace'")},
	{"Dropdown", popup + "UI/W/It Dropdown = { options = ['a', 'b', 'c'], selected = $ }", "selected", "0", "1", append(click, "tap = 'Down'", "tap = 'Enter'", "tap = 'Enter'")},
	{"RichText", window + "UI/W/It RichText = { markup = 'a [color=red]b[/color] [icon=c] def', icons.c = 'cave.png', speed = $ }", "speed", "30", "10", nil},
	{"ListView", "Bag Satchel = {}\n" + popup + "UI/W/It ListView = { source = '/Bag', list = 'Satchel.Items', prefab = 'slot.toml', rows = 2, gap = $ }", "gap", "4", "8",
		[]string{"tap = 'Down'", "tap = 'Down'", "tap = 'Down'", "tap = 'Up'", "tap = 'Down'"}},
	{"Tooltip", window + "UI/W/It Button.text = 'a'; Tooltip.text = $", "text", "'one'", "'two'", click},
	{"Hover", window + "UI/W/It Button.text = 'a'; Hover.enabled = $", "enabled", "true", "false", append(click, "move = [900, 1]", "move = [20, 510]")},
	{"Follow", mover + "It Button.text = 'a'; Follow = { target = '/Goal', on_screen = $ }", "on_screen", "false", "true", click},
	{"Draggable", popup + "UI/W/It Button.text = 'a'; Slot = {}; Draggable.enabled = $\nUI/W/B prefab = 'slot.toml'", "enabled", "true", "false", carry},
	{"DropTarget", popup + "UI/W/A prefab = 'slot.toml'\nUI/W/It Button.text = 'a'; Slot = {}; DropTarget.enabled = $", "enabled", "true", "false", carry},
	{"Setting", "It local = true; Slider = {}; Setting.name = $", "name", "'volume'", "'window.monitor'", click},
	{"KeyBinder", "Hero Input.bindings = { right = ['Right'], jump = ['Space'] }\nIt local = true; KeyBinder.binding = $", "binding", "'jump'", "'right'", append(click, "tap = 'J'", "press = 'J'")},
	{"KeyPrompt", "Hero Input.bindings = { right = ['Right'], jump = ['Space'] }\nIt local = true; KeyPrompt.binding = $", "binding", "'jump'", "'right'", keys},
	{"Label with a message", window + "UI/W/It Label = { message = 'coins', args.Count = $ }", "args.Count", "'1'", "'2'", nil},
	{"ScrollView", window + "UI/W/It Size = { width = 100, height = 30 }; ScrollView.horizontal = $" + labels, "horizontal", "false", "true", []string{"click = '@it'", "scroll = -1", "tap = 'Up'"}},
	{"DragArea", window + "UI/W/It Size = { width = 99, height = 99 }; DragArea.locked = $", "locked", "false", "true", []string{"click = '@it'", "press = 'MouseButtonLeft'", "move = [9, 9]", "move = [20, 9]"}},
	{"CustomControl", window + "UI/W/It Size = { width = 99, height = 99 }; CustomControl.typing = $", "typing", "false", "true", append(click, "text = 'a'")},
	{"VisibilityButton", window + "UI/P Window.layer = 'overlay'\nUI/W/It Button.text = 'a'; VisibilityButton = { targets = ['/UI/P'], enabled = $ }", "enabled", "true", "false", click},
	{"CloseButton", popup + "UI/W/It Button.text = 'a'; CloseButton.enabled = $", "enabled", "true", "false", append([]string{"move = [1, 1]", "move = [2, 2]"}, click...)},
	{"Tab", window + "UI/W/A Button.text = 'a'; Tab.page = '../One'\nUI/W/It Button.text = 'b'; Tab = { page = '../Two', enabled = $ }\nUI/W/One Label.text = '1'\nUI/W/Two Label.text = '2'", "enabled", "true", "false", click},
	{"Binding", window + "Clock Tween = {}\nUI/W/It Label = {}; Binding = { source = '/Clock', value = 'Tween.Value', format = $ }", "format", "'%.1f'", "'%.2f'", nil},
	{"Binding value", window + "Clock 'Tween#a' = {}; 'Tween#b'.duration = '3s'\nUI/W/It Label = {}; Binding = { source = '/Clock', value = $ }", "value", "'Tween#a.Value'", "'Tween#b.Value'", nil},
}
