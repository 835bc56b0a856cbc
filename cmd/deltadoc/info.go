package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"deltadoc/internal/diff/rule"
)

// version is set by the linker in a distributed binary.
var version string

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "" {
		return info.Main.Version
	}
	return version
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print deltadoc's version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "deltadoc", programVersion())
			return err
		},
	}
}

func rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules",
		Short: "List the rules by which API changes are judged",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return rule.WriteText(cmd.OutOrStdout()) },
	}
}
