//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook"
	"github.com/novikoff/novikoff/internal/notebook/cell"
)

// A turn is the execution of one cell, and its [notebook.Host].
type turn struct {
	*kernel
	g          *gonb
	ctx        context.Context // ends on an interrupt
	request    *message
	allowInput bool
	output     *output

	forProgram []string // GoNB's commands that concern the program
	prompt     string   // a command that applies to the next ! in the same request
	tried      bool
}

func (k *kernel) execute(ctx context.Context, request *message) fields {
	asked := struct {
		Code         string
		Silent       bool
		StoreHistory bool `json:"store_history"`
		AllowStdin   bool `json:"allow_stdin"`
		StopOnError  bool `json:"stop_on_error"`
	}{StoreHistory: true, StopOnError: true}
	request.read(&asked)
	if ctx.Err() != nil {
		return fields{"status": "aborted"}
	}
	if asked.StoreHistory && !asked.Silent {
		k.count++
	}
	if !asked.Silent {
		k.publish(request, "execute_input", fields{"code": asked.Code, "execution_count": k.count})
	}

	t := &turn{kernel: k, g: k.gonb.Load(), ctx: ctx, request: request, allowInput: asked.AllowStdin, output: newOutput(k.client, request)}
	stamp, err := k.session.Run(request.cell(k.count), t)
	if err == nil && !t.tried && t.forProgram != nil { // GoNB keeps these for the next cell that has Go
		err = t.command(strings.Join(t.forProgram, "\n"))
	}
	t.output.finish()
	if errors.Is(err, errGone) {
		err = errors.Join(fmt.Errorf("%w. It starts again, but without what %%cd, %%env and go get had changed", err), k.restart())
	}
	if err == nil {
		return fields{"execution_count": k.count, "stamp": stamp, "user_expressions": fields{}, "payload": []any{}}
	}
	if asked.StopOnError && !asked.Silent && ctx.Err() == nil {
		k.abortWaitingCells()
	}
	failure := fields{"ename": "ERROR", "evalue": err.Error(), "traceback": strings.Split(err.Error(), "\n")}
	k.publish(request, "error", failure)
	failure["status"], failure["execution_count"], failure["stamp"] = "error", k.count, stamp
	return failure
}

func (t *turn) Print(name, text string) { t.output.print(stream{name, text}) }

func (t *turn) ShowHTML(html string) {
	t.output.display(newMessage(t.request, "display_data", fields{"data": fields{"text/html": html}, "metadata": fields{}}))
}

// Obey runs a command as GoNB would.
func (t *turn) Obey(command cell.Command) (err error) {
	switch name := command.Name(); {
	case name == "%args", name == "%test", name == "%wasm", name == "%capture":
		t.forProgram = append(t.forProgram, string(command))
	case name == "%with_inputs", name == "%with_password":
		t.prompt = string(command) + "\n"
	case name == "%autoget", name == "%noautoget":
		t.noAutoGet = name == "%noautoget"
	case name == "%reset" && len(command.Args()) == 0:
		_, err = t.g.quietly(t.ctx, name) // for its go.mod
	default:
		if err = t.command(t.prompt + string(command)); command[0] == '!' {
			t.prompt = ""
		}
	}
	return err
}

func (t *turn) command(command string) error {
	failure, err := t.send(command, func(piece stream) {
		if t.ctx.Err() == nil || !piece.isEnding() {
			t.output.print(piece)
		}
	})
	t.output.close(false)
	switch {
	case err == nil && t.ctx.Err() != nil:
		return notebook.ErrInterrupted
	case err == nil && failure != nil:
		return errors.New(*failure)
	}
	return err
}

// send has GoNB execute code in this cell's name, and returns its error's text, if it failed.
func (t *turn) send(code string, print func(stream)) (failure *string, err error) {
	reply, err := t.g.ask(t.ctx, t.request.with(execution(code, t.allowInput)), func(m *message) {
		switch m.Type {
		case "error":
		case "stream":
			var piece stream
			m.read(&piece)
			print(piece)
		default:
			t.output.display(m)
		}
	})
	var outcome struct{ Evalue *string }
	if err == nil {
		reply.read(&outcome)
	}
	return outcome.Evalue, err
}
