package main

import (
	"github.com/spf13/cobra"

	"deltadoc/internal/build/cache"
	"deltadoc/internal/ingest/source"
	"deltadoc/internal/model"
	"deltadoc/internal/scaffold"
)

func initCommand(con *console) *cobra.Command {
	var options scaffold.Options
	var offline bool
	cmd := &cobra.Command{
		Use:   "init [SOURCE]",
		Short: "Start a site in this folder",
		Long: `Write deltadoc.yaml, a first content page and a GitHub Pages workflow. Nothing is overwritten.

SOURCE is npm:NAME, pypi:NAME, git:REPO, a folder of releases or a glob. A version
after "@" is where the site starts. Without SOURCE, this repository's tags are used.`,
		Example: `  deltadoc init npm:@pulumi/random
  deltadoc init pypi:pulumi-azure@6.30.0
  deltadoc init git:.@v1.0.0:openapi.yaml --action example/deltadoc@v1`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				options.Source = args[0]
			}
			opener := source.NewOpener(source.Options{Limits: model.DefaultLimits(), CacheDir: cache.Dir(), Offline: offline, Progress: con.progress})
			options.Versions = func(spec string) ([]string, error) { return opener.Versions(cmd.Context(), spec, ".") }
			result, err := scaffold.Init(".", options)
			for _, path := range result.Written {
				con.note("Wrote " + path)
			}
			for _, path := range result.Kept {
				con.note("Kept " + path + ", which was already there")
			}
			if err != nil {
				return err
			}
			for _, note := range result.Notes {
				con.note(note)
			}
			con.note(`Next: "deltadoc serve" to look at the site, or "deltadoc build" to write it to public/.`)
			return nil
		},
	}
	cmd.Flags().StringVar(&options.Action, "action", "", "use the GitHub action at `OWNER/REPO@REF` in the workflow")
	offlineFlag(cmd, &offline)
	return cmd
}
