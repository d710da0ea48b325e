package engine

import "runtime/debug"

// cursor is the entry of a list whose hook is being run: entry+step in block.
type cursor struct {
	list               *list
	block, entry, step int
}

func (c *cursor) system() *System { return c.list.blocks[c.block].systems[c.entry+c.step] }

// run calls the hook of each system in l. One deferred call guards them all, and the loop resumes after a panic.
func (w *World) run(l *list, hook string) {
	w.schedule.cursor = cursor{list: l}
	for w.schedule.cursor.list != nil {
		w.resume(hook)
	}
}

func (w *World) resume(hook string) {
	c := &w.schedule.cursor
	defer func() {
		r := recover()
		if r == nil {
			c.list = nil
			return
		}
		c.system().fail(panicError(hook, r), string(debug.Stack()))
		c.entry += c.step + 1
	}()
	for blocks := c.list.blocks; c.block < len(blocks); c.block, c.entry = c.block+1, 0 {
		b := blocks[c.block]
		for ; c.entry+8 <= b.n; c.entry += 8 {
			c.runEight((*[8]updater)(b.calls[c.entry:]), w.dt)
		}
		for c.step = 0; c.entry < b.n; c.entry++ {
			b.calls[c.entry].OnUpdate(w.dt)
		}
	}
}

// runEight is unrolled because Go keeps no register across a call: a loop spends more on its own variables than a small hook does.
func (c *cursor) runEight(calls *[8]updater, dt float64) {
	c.step = 0
	calls[0].OnUpdate(dt)
	c.step = 1
	calls[1].OnUpdate(dt)
	c.step = 2
	calls[2].OnUpdate(dt)
	c.step = 3
	calls[3].OnUpdate(dt)
	c.step = 4
	calls[4].OnUpdate(dt)
	c.step = 5
	calls[5].OnUpdate(dt)
	c.step = 6
	calls[6].OnUpdate(dt)
	c.step = 7
	calls[7].OnUpdate(dt)
}

// skip stands in a list for a system that has been removed.
type skip struct{}

func (skip) OnUpdate(float64) {}
