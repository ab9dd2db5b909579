package service

import (
	"fmt"
	"strings"

	"github.com/novikoff/novikoff/internal/notebook/cell"
)

const help = `Write declarations (func, type, var, const) above a line with %%, and what the cell should do below it.
Every cell can use the declarations of the others. Imports are added for you.

%list            lists what the cells above declare
%rm NAME ...     hides declarations above from the cells below
%reset           hides all of them
%env NAME VALUE  sets an environment variable for later cells
%args A B ...    gives the cell's program its arguments
`

// Obey carries out the commands that need no operating system.
func (k *kernel) Obey(command cell.Command) error {
	switch name := command.Name(); {
	case name == "%reset", name == "%autoget", name == "%noautoget":
	case name == "%help":
		k.Print("stdout", help)
	case name == "%args":
		k.args = command.Args()
	case name == "%env":
		return k.setEnv(strings.Join(command.Args(), " "))
	case strings.HasPrefix(name, "!"):
		return fmt.Errorf("%s: a browser has no shell, so commands that start with ! do not work here. Use the file browser on the left, or Go's package os", name)
	default:
		return fmt.Errorf("%s does not work in a browser; %%help lists the commands that do", name)
	}
	return nil
}

func (k *kernel) setEnv(setting string) error {
	at := strings.IndexAny(setting, " =")
	if at < 1 {
		return fmt.Errorf("%%env needs a name and a value, as in %%env NAME VALUE")
	}
	name, value := setting[:at], strings.Trim(setting[at+1:], `"`)
	k.env[name] = value
	k.Print("stdout", fmt.Sprintf("Set: %s=%q\n", name, value))
	return nil
}
