//go:build unix

package main

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/novikoff/novikoff/internal/notebook"
)

// A message is one of Jupyter's. Its parts stay JSON until they are needed.
type message struct {
	route [][]byte // who is to get the reply
	parts [][]byte // header, parent's header, metadata, content, and any buffers
	header
}

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// fields is the content of a message.
type fields = map[string]any

const (
	headerPart = iota
	parentPart
	metadataPart
	contentPart

	delimiter = "<IDS|MSG>"
)

var session = rand.Text()

// newMessage returns a message that answers parent, unless that is nil.
func newMessage(parent *message, kind string, content any) *message {
	m := &message{header: header{rand.Text(), kind, session, "kernel", time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), "5.4"}}
	m.parts = [][]byte{marshal(m.header), []byte("{}"), []byte("{}"), marshal(content)}
	if parent != nil {
		m.route, m.parts[parentPart] = parent.route, parent.parts[headerPart]
	}
	return m
}

func marshal(value any) []byte {
	content, err := json.Marshal(value)
	if err != nil {
		panic(err) // all that we send is plain
	}
	return content
}

// with returns the message with another content, and no metadata.
func (m *message) with(content any) *message {
	changed := *m
	changed.parts = slices.Clone(m.parts)
	changed.parts[metadataPart], changed.parts[contentPart] = []byte("{}"), marshal(content)
	return &changed
}

// read fills in what the content has, and leaves the rest zero.
func (m *message) read(content any) { _ = json.Unmarshal(m.parts[contentPart], content) }

// cell returns the code of a request, with the notebook that its metadata may hold.
func (m *message) cell(number int) (r notebook.Request) {
	_ = json.Unmarshal(m.parts[metadataPart], &r) // other clients have other metadata
	m.read(&r)
	r.Number = number
	return r
}

func (m *message) parentID() string {
	var parent header
	_ = json.Unmarshal(m.parts[parentPart], &parent) // one with no parent has no id
	return parent.ID
}

// A channel is a socket, and the key that signs its messages.
type channel struct {
	socket zmq4.Socket
	key    []byte
}

func (c channel) sign(parts [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, c.key)
	for _, part := range parts[:contentPart+1] {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

// send fails only if the other end has gone, which is then nobody's to hear.
func (c channel) send(m *message) {
	_ = c.socket.SendMulti(zmq4.NewMsgFrom(slices.Concat(m.route, [][]byte{[]byte(delimiter), c.sign(m.parts)}, m.parts)...))
}

// each calls take with every well-formed, rightly signed message, until the socket closes.
func (c channel) each(take func(*message)) {
	for {
		received, err := c.socket.Recv()
		frames := received.Frames
		if err != nil || frames == nil {
			return
		}
		at := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == delimiter })
		if at < 0 || len(frames) <= at+2+contentPart {
			continue
		}
		m := &message{route: frames[:at], parts: frames[at+2:]}
		if hmac.Equal(frames[at+1], c.sign(m.parts)) && json.Unmarshal(m.parts[headerPart], &m.header) == nil {
			take(m)
		}
	}
}
