package main

import (
	"context"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"deltadoc/internal/build"
	"deltadoc/internal/build/config"
	"deltadoc/internal/serve"
	"deltadoc/internal/site/output"
)

func serveCommand(con *console) *cobra.Command {
	var f siteFlags
	var port uint16
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Preview the site, building it again on each change",
		Example: `  deltadoc serve
  deltadoc serve --port 9000`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
			if err != nil {
				return fmt.Errorf("%w; choose another --port", err)
			}
			fmt.Fprintf(con.stdout, "Serving at http://%s/\n", listener.Addr())
			return serve.Run(cmd.Context(), listener, f.preview(con))
		},
	}
	f.register(cmd)
	cmd.Flags().Uint16Var(&port, "port", 8080, "the `port` on 127.0.0.1; 0 picks a free one")
	return cmd
}

func (f *siteFlags) preview(con *console) serve.Options {
	env := con.env(f.offline)
	return serve.Options{
		Cache: env.CacheDir,
		Build: func(ctx context.Context, sink output.Sink, watch func(string)) error {
			c, err := config.Load(f.config)
			if err != nil {
				return err
			}
			env.Consulted = watch
			return build.Site(ctx, env, c, sink, nil)
		},
		Inputs: func() []string {
			c, err := config.Load(f.config)
			if err != nil {
				return []string{f.config}
			}
			return c.Inputs()
		},
		Built: func(err error) {
			if err != nil {
				con.fail(err)
			} else {
				con.note("Built the site")
			}
		},
	}
}
