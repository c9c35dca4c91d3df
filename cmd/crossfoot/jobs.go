package main

import (
	"context"
	"errors"
)

type jobsCmd struct{}

func (c *jobsCmd) Run(context.Context) error { return errors.ErrUnsupported }
