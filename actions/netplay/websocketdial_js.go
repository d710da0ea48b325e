package netplay

import "github.com/coder/websocket"

func (WebSocket) dialOptions() *websocket.DialOptions { return nil }
