package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"syscall/js"
	"time"
)

// open returns the browser's storage, or the disk under Node.js.
func open() store {
	if js.Global().Get("document").IsUndefined() {
		return disk{}
	}
	return browser{}
}

// browser is an IndexedDB, which has far more room than localStorage, and changes whole or not at all. All the games of
// one origin share it, as those of one user share the config folder.
type browser struct{}

// The database has two tables by path, so that a list reads no content. These names are stored.
const database, contents, times = "trellis", "contents", "times"

func key(name string) string { return path.Join("/", name) }

func (browser) root() (string, error) { return "/", nil }

func (browser) read(name string, limit int) ([]byte, error) {
	var request js.Value
	err := transact("readonly", func(contents, _ js.Value) { request = contents.Call("get", key(name)) })
	if err == nil && request.Get("result").IsUndefined() {
		err = fs.ErrNotExist
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	stored := request.Get("result")
	data := make([]byte, min(stored.Length(), limit))
	js.CopyBytesToGo(data, stored)
	return data, nil
}

func (browser) write(name string, data []byte) error {
	stored := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(stored, data)
	err := transact("readwrite", func(contents, times js.Value) {
		contents.Call("put", stored, key(name))
		times.Call("put", time.Now().UnixMilli(), key(name))
	})
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

func (browser) remove(name string) error {
	err := transact("readwrite", func(contents, times js.Value) {
		contents.Call("delete", key(name))
		times.Call("delete", key(name))
	})
	if err != nil {
		return &fs.PathError{Op: "remove", Path: name, Err: err}
	}
	return nil
}

func (browser) list(dir string) (files []File, err error) {
	dir = strings.TrimSuffix(key(dir), "/")
	var paths, written js.Value
	err = transact("readonly", func(_, times js.Value) {
		inside := js.Global().Get("IDBKeyRange").Call("bound", dir+"/", dir+"0", true, true) // "0" follows "/"
		paths, written = times.Call("getAllKeys", inside), times.Call("getAll", inside)
	})
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: err}
	}
	paths, written = paths.Get("result"), written.Get("result")
	for i := range paths.Length() {
		if name := strings.TrimPrefix(paths.Index(i).String(), dir+"/"); !strings.Contains(name, "/") {
			files = append(files, File{name, time.UnixMilli(int64(written.Index(i).Float()))})
		}
	}
	return files, nil
}

// transact makes requests of the two tables, and waits until all have taken effect or none has.
func transact(mode string, request func(contents, times js.Value)) (err error) {
	var transaction js.Value
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = explain(thrown.Value)
			if transaction.Truthy() {
				transaction.Call("abort")
			}
		default:
			panic(thrown)
		}
	}()
	// A getter that throws would end the program, whereas a call's exception becomes a panic.
	factory := js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB")
	if !factory.Truthy() {
		return forbiddenError{}
	}
	opening := factory.Call("open", database, 1)
	create := js.FuncOf(func(js.Value, []js.Value) any {
		opening.Get("result").Call("createObjectStore", contents)
		opening.Get("result").Call("createObjectStore", times)
		return nil
	})
	defer create.Release()
	opening.Set("onupgradeneeded", create)
	if err := await(opening, "onsuccess", "onerror"); err != nil {
		return err
	}
	db := opening.Get("result")
	defer db.Call("close")
	transaction = db.Call("transaction", []any{contents, times}, mode, map[string]any{"durability": "strict"})
	request(transaction.Call("objectStore", contents), transaction.Call("objectStore", times))
	return await(transaction, "oncomplete", "onabort")
}

// await waits for the success or the failure of a request or a transaction.
func await(target js.Value, success, failure string) error {
	outcome := make(chan string, 1)
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		outcome <- "on" + args[0].Get("type").String()
		return nil
	})
	defer listener.Release()
	target.Set(success, listener)
	target.Set(failure, listener)
	if <-outcome == failure {
		return explain(target.Get("error"))
	}
	return nil
}

// explain words an exception for a player.
func explain(exception js.Value) error {
	if !exception.Truthy() {
		return errors.New("the browser gave up on it")
	}
	switch name := exception.Get("name").String(); name {
	case "QuotaExceededError":
		return errors.New("the browser has no more room for this site; delete a saved game, or free some space")
	case "SecurityError":
		return forbiddenError{}
	default:
		return fmt.Errorf("the browser's storage failed: %s: %s", name, exception.Get("message").String())
	}
}

type forbiddenError struct{}

func (forbiddenError) Error() string {
	return "the browser lets this page store nothing; allow site data, or open the game in a tab of its own"
}

func (forbiddenError) Unwrap() error { return fs.ErrPermission }
