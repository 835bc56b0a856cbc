package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"deltadoc/internal/build"
	"deltadoc/internal/build/config"
	"deltadoc/internal/gate"
	"deltadoc/internal/model"
	"deltadoc/internal/uses"
)

// diffFlags are the options of deltadoc diff.
type diffFlags struct {
	format, output, accept, refRoot            string
	failOn, uses, apiVersions, include, limits []string
	all, offline                               bool
}

func diffCommand(con *console) *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two releases",
		Long: `Compare two releases: their API, their files, and what in them deserves a look.

A release is a wheel, sdist, npm tarball, zip, folder, single schema file,
git:REPO@REF[:SUBDIR], npm:NAME@VERSION or pypi:NAME@VERSION.

The exit status is 0 when done, 1 when a --fail-on condition holds, and 2 on an error.`,
		Example: `  deltadoc diff npm:@pulumi/azure@6.30.0 npm:@pulumi/azure@6.31.0
  deltadoc diff old.whl new.whl --format html -o review
  deltadoc diff git:.@main:openapi.yaml openapi.yaml --fail-on breaking
  deltadoc diff old.tgz new.tgz --uses stack.json --uses ./infra
  deltadoc diff ./specification --api-versions 2021-03-01,2021-05-01`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("fail-on") && len(f.failOn) == 0 {
				return errors.New("--fail-on needs breaking, caution or flags")
			}
			return f.run(cmd.Context(), con, args)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "text", "one of "+strings.Join(formats, ", "))
	flags.StringVarP(&f.output, "output", "o", "", "write to this `path`, which is a folder for html")
	flags.BoolVar(&f.all, "all", false, "list everything in text and Markdown, however long")
	flags.StringSliceVar(&f.failOn, "fail-on", nil, "exit with 1 on any of this `list`: breaking, caution, flags")
	flags.StringArrayVar(&f.uses, "uses", nil, "keep to what the stack export or program folder at this `path` uses (repeatable)")
	flags.StringVar(&f.accept, "accept", "", "let the changes listed in this `file` pass --fail-on")
	flags.StringSliceVar(&f.apiVersions, "api-versions", nil, "compare the API versions `OLD,NEW`; one release is enough")
	flags.StringArrayVar(&f.include, "include", nil, "read only the schemas that match this `glob` (repeatable)")
	flags.StringVar(&f.refRoot, "ref-root", "", "let a single file's references reach anywhere in this `folder`")
	flags.StringArrayVar(&f.limits, "limit", nil, "set a limit on inputs, as `NAME=N` (repeatable)")
	offlineFlag(cmd, &f.offline)
	suggest(cmd, "format", formats)
	suggest(cmd, "fail-on", gate.Conditions)
	return cmd
}

func offlineFlag(cmd *cobra.Command, offline *bool) {
	cmd.Flags().BoolVar(offline, "offline", false, "take remote releases from the cache alone")
}

func suggest(cmd *cobra.Command, flag string, values []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// options checks the flags against each other, before any slow work.
func (f *diffFlags) options(sources []string) (build.DiffOptions, error) {
	o := build.DiffOptions{Sources: sources, Include: f.include, RefRoot: f.refRoot, Limits: model.DefaultLimits()}
	o.FilesOnly, o.KeepAPIs = f.format == "patch" && len(f.failOn) == 0, len(f.uses) > 0
	switch {
	case len(sources) != 2 && (len(sources) != 1 || f.apiVersions == nil):
		return o, errors.New(`diff needs two releases, OLD and NEW; see "deltadoc diff --help"`)
	case !slices.Contains(formats, f.format):
		return o, fmt.Errorf("unknown format %q; use %s", f.format, strings.Join(formats, ", "))
	case f.format == "html" && (f.output == "" || f.output == "-"):
		return o, errors.New("--format html writes a folder; name it with -o")
	case f.apiVersions != nil && len(f.apiVersions) != 2:
		return o, errors.New("--api-versions needs two versions, as in 2031-04-01,2031-09-01")
	case f.apiVersions != nil && f.format == "patch":
		return o, errors.New("--api-versions compares no files, so it has no patch")
	case f.apiVersions != nil:
		o.APIVersions = &model.VersionPair{Old: f.apiVersions[0], New: f.apiVersions[1]}
	}
	for _, setting := range f.limits {
		if err := config.SetLimit(&o.Limits, setting); err != nil {
			return o, err
		}
	}
	return o, nil
}

func (f *diffFlags) run(ctx context.Context, con *console, sources []string) error {
	options, err := f.options(sources)
	if err != nil {
		return err
	}
	conditions, err := gate.Parse(f.failOn)
	if err != nil {
		return err
	}
	personalise, err := f.personaliser(options)
	if err != nil {
		return err
	}
	env := con.env(f.offline)
	if f.format == "html" {
		env.Output = f.output
	}
	comparison, err := build.Diff(ctx, env, options)
	if err != nil {
		return err
	}
	defer comparison.Close()
	personalise(comparison)
	failures, gateErr := conditions.Failures(comparison.Report)
	if err := f.write(con, comparison); err != nil {
		return err
	}
	if len(failures) > 0 {
		return fmt.Errorf("%w: %s", errGate, strings.Join(failures, ", "))
	}
	return gateErr
}

// personaliser reads the user's own files, and returns a function that applies them to a report.
func (f *diffFlags) personaliser(options build.DiffOptions) (_ func(*build.Comparison), err error) {
	var accepted *gate.Accepted
	if f.accept != "" {
		if accepted, err = gate.LoadAccepted(f.accept); err != nil {
			return nil, err
		}
	}
	usage, err := uses.Read(f.uses, options.Limits)
	if err != nil {
		return nil, err
	}
	return func(c *build.Comparison) {
		if f.uses != nil && !options.FilesOnly {
			usage.Narrow(c.Report, c.Old.API, c.New.API)
		}
		if accepted != nil && !options.FilesOnly {
			accepted.Mark(c.Report)
		}
	}, nil
}
