//go:build unix

package main

import (
	"context"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/novikoff/novikoff/internal/base/proc"
	"github.com/novikoff/novikoff/internal/notebook/cell"
	"github.com/novikoff/novikoff/internal/notebook/complete"
	"github.com/novikoff/novikoff/internal/notebook/golist"
)

// namesAt returns the word at the request's cursor, and the names that could stand in its place.
func (k *kernel) namesAt(ctx context.Context, request *message, whole bool) (complete.Word, []complete.Name) {
	var asked struct {
		Cursor int `json:"cursor_pos"`
	}
	request.read(&asked)
	word, draft := k.session.Draft(request.cell(0), asked.Cursor, whole)
	if draft == nil {
		return word, nil
	}
	if draft.Unresolved() {
		k.askGoimports(ctx, draft)
	}
	files, source := token.NewFileSet(), draft.Source()
	archives := importer.ForCompiler(files, "gc", golist.Archives(ctx, k.goTool(), source.Packages...))
	return word, complete.Names(source.Text, cell.Cursor, cell.Known, files, archives)
}

func (k *kernel) goTool() proc.Go { return proc.Go{Dir: k.session.Dir} }

// complete answers Tab.
func (k *kernel) complete(ctx context.Context, request *message) fields {
	word, names := k.namesAt(ctx, request, false)
	matches, details := []string{}, []fields{}
	for _, name := range names {
		if strings.HasPrefix(strings.ToLower(name.Text), strings.ToLower(word.Text)) {
			matches = append(matches, name.Text)
			details = append(details, fields{"text": name.Text, "type": name.Kind, "start": word.Start, "end": word.End})
		}
	}
	return fields{"matches": matches, "cursor_start": word.Start, "cursor_end": word.End, "metadata": fields{"_jupyter_types_experimental": details}}
}

// inspect answers Shift+Tab.
func (k *kernel) inspect(ctx context.Context, request *message) fields {
	word, names := k.namesAt(ctx, request, true)
	i := slices.IndexFunc(names, func(name complete.Name) bool { return name.Text == word.Text })
	if i < 0 {
		return fields{"found": false, "data": fields{}, "metadata": fields{}}
	}
	name := names[i]
	if name.Doc == "" && name.Key != "" {
		name.Doc = k.docs(ctx, name.Key)[name.Key]
	}
	return fields{"found": true, "metadata": fields{}, "data": fields{
		"text/plain":    strings.TrimSpace(name.Signature + "\n\n" + name.Doc),
		"text/markdown": "```go\n" + name.Signature + "\n```\n\n" + name.Doc,
	}}
}

// docs reads the comments of the package that a key is in.
func (k *kernel) docs(ctx context.Context, key string) map[string]string {
	importPath := key
	if strings.Contains(key, ":") {
		importPath = path.Dir(key)
	}
	listed, _ := k.goTool().Run(ctx, "list", "-find", `-f={{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, "--", importPath) // the signature alone is help too
	files := token.NewFileSet()
	var sources []*ast.File
	for name := range strings.SplitSeq(listed, "\n") {
		if file, err := parser.ParseFile(files, name, nil, parser.ParseComments|parser.SkipObjectResolution); err == nil {
			sources = append(sources, file)
		}
	}
	return complete.Docs(files, importPath, sources, token.IsExported)
}
