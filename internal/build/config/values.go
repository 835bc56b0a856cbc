package config

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	"deltadoc/internal/ingest/document"
	"deltadoc/internal/model"
)

// Date is a time in RFC 3339 form. A config may give the day alone.
type Date string

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Date) UnmarshalText(text []byte) error {
	for _, layout := range []string{time.DateOnly, time.RFC3339, time.DateTime} {
		if t, err := time.Parse(layout, string(text)); err == nil {
			*d = Date(t.Format(time.RFC3339))
			return nil
		}
	}
	return fmt.Errorf("%q is not a date; write it as 2031-04-05 or 2031-04-05T12:00:00Z", text)
}

// SetLimit applies a setting of the form NAME=N, as the config's limits would.
func SetLimit(limits *model.Limits, setting string) error {
	name, value, _ := strings.Cut(setting, "=")
	member := document.Node{Key: strings.TrimPrefix(name, "limits."), Kind: document.Number, Text: value}
	node := document.Node{Kind: document.Object, Items: []document.Node{member}}
	if err := (decoder{"--limit"}).value(&node, reflect.ValueOf(limits).Elem(), "limits"); err != nil {
		return err
	}
	return checkLimits(*limits)
}

func checkLimits(limits model.Limits) error {
	if limits.FileBytes > math.MaxInt32 {
		return errors.New("limits.fileBytes must be less than 2 GiB")
	}
	return nil
}

// Acceptance is an entry of an accept file: a change that was intended.
type Acceptance struct {
	Rule   string `key:"rule,required"`
	Symbol string `key:"symbol"`
	Field  string `key:"field"`
	Reason string `key:"reason,required"`
	Line   int
}

// LoadAcceptances reads an accept file, which is a list of entries and may be empty.
func LoadAcceptances(path string) ([]Acceptance, error) {
	var list []Acceptance
	if err := decodeFile(path, &list); err != nil {
		return nil, err
	}
	return list, nil
}
