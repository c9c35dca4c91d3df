package main

import (
	"context"
	"errors"
)

type reviewCmd struct{}

func (c *reviewCmd) Run(context.Context) error { return errors.ErrUnsupported }
