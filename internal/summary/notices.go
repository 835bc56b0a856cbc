package summary

import (
	"fmt"
	"strings"

	"deltadoc/internal/model"
	"deltadoc/internal/version"
)

func notices(r *model.Report) []string {
	var list []string
	switch {
	case r.APIVersions != nil:
		list = append(list, "Only the API was compared, between two of its versions. No file was compared.")
	case r.API == "":
		list = append(list, "No API was compared, since no known schema was read in both releases. Only their files were.")
	case r.API == model.Pulumi:
		list = append(list, "The provider plugin, which gets your cloud credentials, is downloaded separately and was not compared.")
	}
	if r.Uses != nil {
		list = append(list, fmt.Sprintf("Narrowed to what %s may use: %s left out.",
			strings.Join(r.Uses.Sources, " and "), Count(r.Uses.Omitted, "other change")))
	}
	for _, release := range []model.ReleaseInfo{r.Old, r.New} {
		if release.Yanked != "" {
			list = append(list, release.Version+" is yanked: "+release.Yanked)
		}
		if release.Deprecated != "" {
			list = append(list, release.Version+" is deprecated: "+release.Deprecated)
		}
	}
	return list
}

func checked(r *model.Report) string {
	if r.APIVersions != nil {
		return ""
	}
	var subjects []string
	for _, check := range model.Checks() {
		if !check.Registry || (r.Old.Registry != "" && r.New.Registry != "") {
			subjects = append(subjects, check.Subject)
		}
	}
	return "Checked for " + strings.Join(subjects, "; ") + ". These checks cannot show that a release is harmless."
}

// verdict judges the version number. A narrowed report or one with gaps can show that the number
// promises too little, but not that it is right.
func verdict(r *model.Report) (text string, disagrees bool) {
	bump := version.Bump(r.Old.Version, r.New.Version)
	if r.API == "" || r.APIVersions != nil || bump == version.Unknown || bump == version.None {
		return "", false
	}
	var breaking, additions int
	for i := range r.Changes {
		if c := &r.Changes[i]; c.Severity == model.Breaking {
			breaking++
		} else if c.Severity == model.Compatible && strings.HasSuffix(c.Rule, "-added") && alias(c) == "" {
			additions++
		}
	}
	const (
		agreement    = "The version number agrees with the changes: this %s release has %s."
		disagreement = "The version number disagrees with the changes: this %s release has %s."
	)
	switch {
	case breaking > 0 && bump != version.Major:
		return fmt.Sprintf(disagreement, bump, Count(breaking, "breaking change")), true
	case additions > 0 && bump == version.Patch:
		return fmt.Sprintf(disagreement, bump, Count(additions, "addition")), true
	case r.Uses != nil || len(r.Gaps) > 0:
		return "", false
	case breaking == 0:
		return fmt.Sprintf(agreement, bump, "no breaking change"), false
	}
	return fmt.Sprintf(agreement, bump, Count(breaking, "breaking change")), false
}
