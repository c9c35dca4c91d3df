package main

import (
	"context"
	"errors"
)

type inspectCmd struct{}

func (c *inspectCmd) Run(context.Context) error { return errors.ErrUnsupported }
