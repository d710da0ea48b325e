package ui_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/trellis/trellis/ui"
)

// slowModel is a load that ends when the test says so.
type slowModel struct {
	g       *game
	release chan struct{}
	ctx     context.Context
	cancel  func()
	result  string
}

// withModel shows the popup A, whose view starts a load.
func withModel(t *testing.T, fetch func() (int, error), test func(*testing.T, *slowModel)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		m := &slowModel{release: make(chan struct{}), g: start(t, `
			UI: WindowStack = {}
			UI/A: Window = { layer = "popup", transition = "100ms" }
			UI/A/View: Spy = {}`)}
		m.g.show("A")
		m.cancel = ui.LoadModel(get[*SpySystem](m.g, "View"),
			func(ctx context.Context) (int, error) {
				m.ctx = ctx
				<-m.release
				return fetch()
			},
			func(n int, err error) { m.result += fmt.Sprint(n, " ", err) })
		synctest.Wait()
		test(t, m)
	})
}

func (m *slowModel) arrive() {
	close(m.release)
	synctest.Wait()
}

func seven() (int, error) { return 7, nil }

func TestAModelArrivesOnceOnATick(t *testing.T) {
	t.Parallel()
	for want, fetch := range map[string]func() (int, error){
		"7 <nil>":                            seven,
		"0 no route":                         func() (int, error) { return 0, errors.New("no route") },
		"0 loading the model panicked: oops": func() (int, error) { panic("oops") },
	} {
		withModel(t, fetch, func(t *testing.T, m *slowModel) {
			m.g.Step(10)
			m.arrive()
			equal(t, "the result between ticks", m.result, "")
			m.g.Step(1)
			equal(t, "the result", m.result, want)
			m.g.Step(5)
			equal(t, "the result later", m.result, want)
		})
	}
}

func TestAModelIsCancelled(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*slowModel){
		"by a close":            func(m *slowModel) { m.g.close("A") },
		"by a close and a show": func(m *slowModel) { m.g.close("A"); m.g.show("A"); m.g.Step(30) },
		"by destruction":        func(m *slowModel) { m.g.entity("A").Destroy(); m.g.Step(1) },
		"with its owner":        func(m *slowModel) { m.g.entity("View").Destroy(); m.g.Step(1) },
		"by its function":       func(m *slowModel) { m.cancel() },
	} {
		withModel(t, seven, func(t *testing.T, m *slowModel) {
			end(m)
			equal(t, "the context's error "+name, m.ctx.Err(), context.Canceled)
			m.arrive()
			m.g.Step(30)
			equal(t, "the result "+name, m.result, "")
		})
	}
}

func TestAModelThatHasArrivedIsDroppedByAClose(t *testing.T) {
	t.Parallel()
	withModel(t, seven, func(t *testing.T, m *slowModel) {
		m.arrive()
		m.g.close("A")
		m.g.Step(30)
		equal(t, "the result", m.result, "")
	})
}

func TestLoadNeedsAWindow(t *testing.T) {
	t.Parallel()
	defer func() {
		equal(t, "the panic", fmt.Sprint(recover()), "/Lone: Spy called ui.LoadModel, which needs a Window on its entity or above")
	}()
	ui.LoadModel(get[*SpySystem](start(t, `Lone: Spy = {}`), "Lone"), func(context.Context) (int, error) { return seven() }, func(int, error) {})
}
