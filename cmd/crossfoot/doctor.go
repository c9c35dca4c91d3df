package main

import (
	"context"
	"errors"
)

type doctorCmd struct{}

func (c *doctorCmd) Run(context.Context) error { return errors.ErrUnsupported }
