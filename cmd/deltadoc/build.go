package main

import (
	"github.com/spf13/cobra"

	"deltadoc/internal/build"
	"deltadoc/internal/build/config"
)

// siteFlags are the options that build and serve share.
type siteFlags struct {
	config  string
	offline bool
}

func (f *siteFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.config, "config", "deltadoc.yaml", "the config `file`")
	offlineFlag(cmd, &f.offline)
}

func buildCommand(con *console) *cobra.Command {
	var f siteFlags
	var dir string
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Build the site that deltadoc.yaml describes",
		Example: `  deltadoc build
  deltadoc build --config docs/deltadoc.yaml -o site`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := config.Load(f.config)
			if err != nil {
				return err
			}
			stats, err := build.SiteFolder(cmd.Context(), con.env(f.offline), c, dir)
			if err != nil {
				return err
			}
			con.note(stats.String())
			if err = stats.Check(c.SizeLimit); err != nil && !c.FailOverSizeLimit {
				con.warn(err.Error())
				return nil
			}
			return err
		},
	}
	f.register(cmd)
	cmd.Flags().StringVarP(&dir, "output", "o", "public", "the site's `folder`")
	return cmd
}
