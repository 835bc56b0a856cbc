// Command deltadoc compares releases of a package or API, and builds a documentation site from them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	exitDone = iota
	exitGate
	exitError
)

// signalGrace is how long a run may take to tidy up after an interrupt.
const signalGrace = time.Second

// errGate marks a run that worked, and whose report meets a --fail-on condition.
var errGate = errors.New("--fail-on")

func main() {
	go tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Computing does not watch the context. Cutting it short loses nothing, as a build survives a kill.
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(signalGrace)
		os.Exit(exitError)
	})
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	con := newConsole(stdout, stderr)
	root := &cobra.Command{
		Use:   "deltadoc",
		Short: "See what changed between releases of a package or API, and publish it as a site",
		Example: `  deltadoc diff npm:@pulumi/random@4.16.0 npm:@pulumi/random@4.21.1
  deltadoc init npm:@pulumi/random && deltadoc build`,
		Version:       programVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(diffCommand(con), buildCommand(con), serveCommand(con), initCommand(con), rulesCommand(), versionCommand())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
	})
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	con.stopProgress()
	if err == nil {
		return exitDone
	}
	con.fail(err)
	if errors.Is(err, errGate) {
		return exitGate
	}
	return exitError
}
